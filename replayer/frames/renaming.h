#pragma once

// Undoes the renaming of modes, counters and the like, so that a run can be compared with a
// recording that has the old names.

#include <optional>
#include <span>

#include "core/contract/observation.h"

namespace lockstep {

/// The places in an observation that hold a name.
LOCKSTEP_ENUM(NamePlace, kind, class_, role, mode, event, detail, counter)

struct Renaming {
  std::optional<NamePlace> place;  ///< by default every one
  Name from;
  Name to;
};

/// Returns the hash that the observation would have under the old names.
std::uint32_t hash_with_old_names(Observation seen, std::span<const Renaming> renamings);

}  // namespace lockstep
