#pragma once

#include "core/sim/sim.h"

namespace lockstep {

/// Bounds the sum of this tick's impacts on each vehicle: how far they moved it, how fast, and that
/// they left its centre outside the walls. Then parts the pairs that are jammed in each other.
/// `moves` has an entry for each vehicle.
void limit_impacts(Sim& sim, std::span<const FreeMove> moves);

}  // namespace lockstep
