#pragma once

// Limits on the size of a level. Within them, building its world takes time in proportion to its
// size. Each check throws a `FieldError`.

#include <string>

#include "core/world/level/level.h"
#include "core/world/roads/track.h"

namespace lockstep {

/// Checks the lengths of the lists. It is cheap, so it runs before their entries are checked.
void check_level_counts(const Level& level, const std::string& path);

/// Checks the total length of lanes and walls, and how many roads, walls and structures lie in one
/// place. The level must be otherwise valid.
void check_level_geometry(const Level& level, const std::string& path);

/// Checks how many turns lie in one place, since each is compared with all that it crosses. The
/// error's path is `level`.
void check_turn_density(const Tracks& tracks);

}  // namespace lockstep
