#pragma once

#include "core/world/level.h"

namespace lockstep {

/// The level with its grid, if it asks for one, written out: nodes and roads around the origin,
/// lights at the inner junctions, and buildings on each block.
Level with_grid_laid_out(Level level);

}  // namespace lockstep
