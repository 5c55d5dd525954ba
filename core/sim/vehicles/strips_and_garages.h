#pragma once

// Spike strips, which puncture tyres, and garages, which repair vehicles.

#include "core/sim/sim.h"

namespace lockstep {

/// Unrolls and reels in the spike strips, and punctures the tyres that cross them.
void step_strips(Sim& sim);

/// Repairs and resprays a driven vehicle that has stood in a garage long enough, once per visit.
void step_garages(Sim& sim);

}  // namespace lockstep
