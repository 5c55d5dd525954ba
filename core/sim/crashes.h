#pragma once

// Vehicles against each other and against walls.

#include "core/sim/sim.h"

namespace lockstep {

void forget_old_contacts(Sim& sim);

/// Where the two touch: pushes them apart, damages them, and reports a new collision.
void collide_pair(Sim& sim, Vehicle& first, Vehicle& second);

/// The same for a vehicle and a wall.
void collide_with_wall(Sim& sim, Vehicle& vehicle, const Box& wall);

}  // namespace lockstep
