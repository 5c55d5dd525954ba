#pragma once

// What the road does to a vehicle: nail strips, and garages.

#include "core/sim/sim.h"

namespace lockstep {

/// Strips unroll and are reeled in, and a tyre that rolls over one goes flat.
void step_strips(Sim& sim);

/// A driven vehicle that has stood in a garage for a while is mended and resprayed, once a visit.
void step_garages(Sim& sim);

}  // namespace lockstep
