#pragma once

// Vehicles against people, who are too light to slow them.

#include "core/sim/sim.h"

namespace lockstep {

/// Whoever stands in a vehicle's way is stopped by it, steps aside, or is knocked over.
void collide_characters_with_vehicles(Sim& sim);

}  // namespace lockstep
