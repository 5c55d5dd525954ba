#pragma once

#include <span>

#include "core/world/roads/sweep.h"

namespace lockstep {

/// Notes on each turn the others whose sweeps it meets. Geometry alone decides, so two cars from
/// opposite sides go together wherever there is room for both, on any shape of junction.
void find_conflicts(Tracks& tracks, std::span<const Sweep> sweeps);

}  // namespace lockstep
