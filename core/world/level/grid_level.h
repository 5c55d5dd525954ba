#pragma once

// Generates the Manhattan grid that a level asks for with its `grid` key.

#include "core/world/level/level.h"

namespace lockstep {

/// Returns `level` with its grid, if any, generated: nodes and roads around the origin, lights at
/// the inner junctions, and buildings on each block.
Level expand_grid(Level level);

}  // namespace lockstep
