#pragma once

// Sections are the named parts of a simulation's state, which the harness hashes and snapshots.

#include <string_view>
#include <vector>

#include "core/contract/from_value.h"
#include "core/contract/leaves.h"
#include "core/contract/memory_map.h"
#include "core/contract/pack.h"
#include "core/contract/types/codecs.h"

namespace lockstep {

/// A named part of a simulation's state, with its type erased. It points into the simulation.
struct Section {
  std::string_view name;
  void* state;
  Type (*type)();
  bool (*is_empty)(const void* state);
  Packed (*pack)(const void* state, Bytes& scratch);
  /// A null `value` empties the state. The function is null if the type cannot be read back.
  void (*assign)(void* state, const Value* value, const std::string& path, detail::Links& links);
  bool (*is_finite)(const void* state);
  void (*map)(const void* state, MemoryMap& map);
};

/// Where a simulation declares its state, once, for hashing, snapshots and restoring alike.
class Sections {
 public:
  /// `name` and `state` live as long as the simulation. A name that begins with `ai.` goes into
  /// the tick's AI hash, and any other into its simulation hash.
  ///
  /// An empty container or optional counts as absent, so a new system that keeps its state in one
  /// leaves the recordings that do not use it `identical`.
  template <class T>
  void add(std::string_view name, T& state) {
    if constexpr (detail::lacks<T, detail::trait::unstorable>) {
      add_checked(name, state);
    } else {
      detail::refuse_type<T, detail::trait::unstorable>();
    }
  }

  /// Adds each listed member of `object` as a section of the member's name.
  template <class T>
  void add_members(T& object) {
    if constexpr (!detail::HasMembers<T>) {
      detail::refuse_type<detail::Noted<T, detail::trait::unknown>, detail::trait::unknown>();
    } else if constexpr (detail::lacks<T, detail::trait::unstorable>) {
      detail::for_each_member(
          object, [this](std::string_view name, auto& member) { this->add_checked(name, member); });
    } else {
      detail::refuse_type<T, detail::trait::unstorable>();
    }
  }

  /// Adds data that one system hands to a later one within a tick, such as queued commands. It is
  /// neither hashed nor stored. Two runs that diverge compare it at each profile mark, so that the
  /// system which wrote it is named, and not the one which read it.
  template <class T>
  void add_transient(std::string_view name, const T& data) {
    if constexpr (detail::lacks<T, detail::trait::unstorable>) {
      transients_.push_back(section_of(name, data));
    } else {
      detail::refuse_type<T, detail::trait::unstorable>();
    }
  }

  /// Says that the declared state is not enough to resume a run from, as when an engine keeps more
  /// than it saves. Commands then run from tick 0, and `check` gives `reason` for what it skips.
  void forbid_restore(std::string reason) {
    if (restore_obstacle_.empty()) {
      restore_obstacle_ = reason.empty() ? "the game forbids it" : std::move(reason);
    }
  }

  [[nodiscard]] const std::vector<Section>& all() const { return all_; }
  [[nodiscard]] const std::vector<Section>& transients() const { return transients_; }

  /// Returns why the state cannot be restored, or an empty string if it can.
  [[nodiscard]] const std::string& restore_obstacle() const { return restore_obstacle_; }

 private:
  template <class T>
  static Section section_of(std::string_view name, const T& state) {
    return {
        name,
        const_cast<T*>(&state),
        [] { return detail::with_digests(detail::describe<T>()); },
        [](const void* erased) { return is_empty(*static_cast<const T*>(erased)); },
        [](const void* erased, Bytes& scratch) {
          return pack_into(scratch, *static_cast<const T*>(erased));
        },
        nullptr,
        nullptr,
        [](const void* erased, MemoryMap& map) { map.add(*static_cast<const T*>(erased)); },
    };
  }

  template <class Declared>
  void add_checked(std::string_view name, Declared& state) {
    using T = std::remove_const_t<Declared>;
    all_.push_back(section_of<T>(name, state));
    all_.back().is_finite = [](const void* erased) {
      return is_all_finite(*static_cast<const T*>(erased));
    };
    if constexpr (detail::lacks<Declared, detail::trait::unreadable>) {
      all_.back().assign = &assign<T>;
    } else {
      using Culprit = detail::CulpritIn<Declared, detail::trait::unreadable>;
      forbid_restore(std::string(name) + ": " + detail::describe_obstacle(Culprit{}));
    }
  }

  template <class T>
  static constexpr bool is_container = (!detail::HasCodec<T> && detail::is_list<T>) ||
                                       detail::storage_of<T> == detail::Storage::sequence
                                       || detail::storage_of<T> == detail::Storage::roster
                                       || detail::storage_of<T> == detail::Storage::set
                                       || detail::storage_of<T> == detail::Storage::map;

  template <class T>
  static bool is_empty([[maybe_unused]] const T& state) {
    if constexpr (detail::is_optional<T>) {
      return !state.has_value();
    } else if constexpr (is_container<T>) {
      return state.begin() == state.end();
    } else {
      return false;
    }
  }

  /// Reads in place, so that skipped members stay and pointers can be linked.
  template <class T>
  static void assign(void* erased, const Value* value, const std::string& path,
                     detail::Links& links) {
    T& state = *static_cast<T*>(erased);
    if constexpr (detail::is_optional<T>) {
      state.reset();
    } else if constexpr (is_container<T> && !detail::is_array<T>) {
      state.clear();
    } else if constexpr (detail::lacks<T, detail::trait::has_codec> && requires { state = T{}; }) {
      state = T{};
    } else if (value == nullptr) {
      throw FieldError(path, "the snapshot lacks this section");
    }
    if (value != nullptr) {
      detail::read_field(*value, path, state, &links);
    }
  }

  std::vector<Section> all_;
  std::vector<Section> transients_;
  std::string restore_obstacle_;
};

}  // namespace lockstep
