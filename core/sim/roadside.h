#pragma once

// What the road does to a vehicle: nail strips, and garages.

#include "core/sim/sim.h"

namespace lockstep {

/// Strips unroll and are reeled in, and a tyre that rolls over one goes flat.
void work_strips(Sim& sim);

/// A driven vehicle that has stood in a garage for a while is mended and resprayed, once a visit.
void work_garages(Sim& sim);

}  // namespace lockstep
