#pragma once

// Starts a process under conditions that differ from machine to machine, and must not matter.

#include <set>

#include "core/base/fields.h"
#include "replayer/process/child_process.h"
#include "replayer/text/temporary_file.h"

namespace lockstep {

struct RunConditions {
  Addresses addresses = Addresses::inherited;
  bool is_heap_shuffled = false;            ///< so that later blocks do not lie at rising addresses
  std::optional<std::uint8_t> heap_fill{};  ///< what glibc fills new memory with
  /// Whether glibc keeps its cache of small blocks. Those are not filled, but all stay in place.
  bool keeps_heap_cache = false;
  std::string nudged{};  ///< the function of libm that is off by a bit, or "*"
};

inline constexpr std::uint8_t other_heap_fill = 0x5A;

/// Under these a run repeats even if it depends on addresses or on uninitialised heap memory.
inline RunConditions controlled_conditions() { return {Addresses::fixed, false, 0}; }

LOCKSTEP_ENUM(Provocation, heap, addresses, libm)

/// Returns the controlled conditions, with one thing changed.
RunConditions provoked(Provocation provocation);

/// Returns a path by which a child opens a descriptor of this process.
std::string path_for_children(int descriptor);

/// The library of preload.c, which nudges libm and shuffles the heap, and its notes on the
/// processes that load it. It must outlive them.
class PreloadedLibrary {
 public:
  PreloadedLibrary();
  PreloadedLibrary(const PreloadedLibrary&) = delete;
  PreloadedLibrary& operator=(const PreloadedLibrary&) = delete;
  ~PreloadedLibrary();

  /// Edits how a child is started.
  void apply(const RunConditions& conditions, std::map<std::string, std::string>& environment,
             Addresses& addresses) const;

  /// Whether any process has loaded it. One that is linked statically does not.
  [[nodiscard]] bool was_loaded() const { return notes_.size() > 0; }

  /// Returns the functions whose results it has changed.
  [[nodiscard]] std::set<std::string> nudged_functions() const;

 private:
  TemporaryFile notes_;
  int library_;  ///< in memory, since /tmp may not allow programs
};

}  // namespace lockstep
