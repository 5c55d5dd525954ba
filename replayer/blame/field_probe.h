#pragma once

// Reads fields out of live state, and chooses the memory that a debugger should watch for one.

#include "core/contract/sections.h"
#include "replayer/blame/watched_writes.h"

namespace lockstep {

/// Processors have four hardware watchpoints, each of up to eight aligned bytes.
inline constexpr std::size_t max_watchpoints = 4;

struct Watchpoint {
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  LOCKSTEP_FIELDS(address, size)

  friend bool operator==(const Watchpoint&, const Watchpoint&) = default;
};

struct FieldProbe {
  FieldValues values;
  std::vector<Watchpoint> own;  ///< of the watched field and of its item's id; none while absent
  /// The words of the containers around it, innermost first. They change when it moves, comes or
  /// goes.
  std::vector<Watchpoint> around;
  LOCKSTEP_FIELDS(values, own, around)
};

FieldProbe probe_fields(const std::vector<Section>& sections, const WatchRequest& request);

/// Returns what to watch now. An absent field is awaited where `later` finds it, since an item can
/// get its id, and so its path, after it has joined its list.
std::vector<Watchpoint> watchpoints_for(const FieldProbe& now, const FieldProbe& later);

}  // namespace lockstep
