#pragma once

// The procedural town generator, which a level asks for with its `town` key.

#include "core/world/level/level.h"

namespace lockstep {

/// Returns `level` with its generated town, if any, appended to the level's own lists.
Level expand_town(Level level);

}  // namespace lockstep
