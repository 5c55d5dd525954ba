#pragma once

#include "core/world/level/level.h"

namespace lockstep {

/// The level with its grid, if it asks for one, written out: nodes and roads around the origin,
/// lights at the inner junctions, and buildings on each block.
Level expand_grid(Level level);

}  // namespace lockstep
