#pragma once

// How much a level may hold. Within these limits, deriving its world costs in proportion to it.

#include <string>

#include "core/world/level/level.h"
#include "core/world/roads/track.h"

namespace lockstep {

/// The lengths of the lists. It is cheap, so it comes before their entries are checked.
void check_level_counts(const Level& level, const std::string& path);

/// The length of the roads and the walls, and how many roads end in one place. The level is
/// otherwise valid.
void check_level_geometry(const Level& level, const std::string& path);

/// Each turn is compared with all that it crosses, so only so many may lie in one place. Throws a
/// `FieldError` at `level`.
void check_turn_density(const Tracks& tracks);

}  // namespace lockstep
