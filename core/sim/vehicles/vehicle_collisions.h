#pragma once

// Vehicles against each other and against walls.

#include "core/sim/sim.h"

namespace lockstep {

void expire_contacts(Sim& sim);

/// If a wall lies between `from` and the vehicle's centre, takes the vehicle back to the near side.
void prevent_tunnelling(const Sim& sim, Vehicle& vehicle, Vec2 from);

/// Where the two touch: pushes them apart, damages them, and reports a new collision.
void collide_pair(Sim& sim, Vehicle& first, Vehicle& second);

/// The same for a vehicle and a wall.
void collide_with_wall(Sim& sim, Vehicle& vehicle, const Box& wall);

}  // namespace lockstep
