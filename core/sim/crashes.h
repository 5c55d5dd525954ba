#pragma once

// Vehicles against each other and against walls.

#include "core/sim/sim.h"

namespace lockstep {

void forget_old_contacts(Sim& sim);

/// Where the two touch: pushes them apart, damages them, and reports a new collision.
void collide_pair(Sim& sim, Vehicle& first, Vehicle& second);

/// `bounds` are the vehicle's.
void collide_with_walls(Sim& sim, Vehicle& vehicle, const Bounds& bounds);

}  // namespace lockstep
