#pragma once

// Sections are the named parts of a simulation's state, which the harness hashes and snapshots.

#include <string_view>
#include <vector>

#include "core/contract/from_value.h"
#include "core/contract/leaves.h"
#include "core/contract/pack.h"

namespace lockstep {

/// A named part of a simulation's state, with its type erased. It points into the simulation.
struct Section {
  std::string_view name;
  void* state;
  Type (*type)();
  bool (*is_empty)(const void* state);
  Packed (*pack)(const void* state, Bytes& scratch);
  void (*assign)(void* state, const Value* value, const std::string& path);  ///< null empties it
  bool (*is_finite)(const void* state);
};

/// Where a simulation declares its state, once, for hashing, snapshots and restoring alike.
class Sections {
 public:
  /// `name` and `state` live as long as the simulation. A name that begins with `ai.` goes into
  /// the tick's AI hash, and any other into its simulation hash.
  ///
  /// An empty list or optional counts as absent, so a new system that keeps its state in one leaves
  /// the recordings that do not use it `identical`.
  template <class T>
  void add(std::string_view name, T& state) {
    all_.push_back({
        name,
        &state,
        &type_of<T>,
        [](const void* erased) { return is_empty(*static_cast<const T*>(erased)); },
        [](const void* erased, Bytes& scratch) {
          return pack_into(scratch, *static_cast<const T*>(erased));
        },
        [](void* erased, const Value* value, const std::string& path) {
          *static_cast<T*>(erased) = value != nullptr ? from_value<T>(*value, path) : T{};
        },
        [](const void* erased) { return is_all_finite(*static_cast<const T*>(erased)); },
    });
  }

  [[nodiscard]] const std::vector<Section>& all() const { return all_; }

 private:
  template <class T>
  static bool is_empty([[maybe_unused]] const T& state) {
    if constexpr (detail::is_optional<T>) {
      return !state.has_value();
    } else if constexpr (detail::is_list<T>) {
      return state.empty();
    } else {
      return false;
    }
  }

  std::vector<Section> all_;
};

}  // namespace lockstep
