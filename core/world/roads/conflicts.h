#pragma once

// Finds which turns through a junction cannot be driven at the same time.

#include <span>

#include "core/world/roads/alike_junctions.h"
#include "core/world/roads/sweep.h"

namespace lockstep {

/// Records on each turn the others whose sweeps overlap its own. Geometry alone decides, so on any
/// shape of junction two opposing cars go together wherever there is room for both.
void find_conflicts(Tracks& tracks, std::span<const Sweep> sweeps, const AlikeJunctions& alike);

}  // namespace lockstep
