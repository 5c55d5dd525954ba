#pragma once

// Collisions of vehicles with each other and with walls.

#include "core/sim/sim.h"

namespace lockstep {

/// Drops the contacts whose bodies have been apart long enough for a new touch to be a new
/// collision.
void expire_contacts(Sim& sim);

/// Moves a vehicle back to the near side of any wall between `from` and its centre.
void prevent_tunnelling(const Sim& sim, Vehicle& vehicle, Vec2 from);

/// If the two vehicles overlap, separates them, damages them, and reports the collision if it is
/// new.
void collide_pair(Sim& sim, Vehicle& first, Vehicle& second);

/// The same for a vehicle and a wall.
void collide_with_wall(Sim& sim, Vehicle& vehicle, const Box& wall);

/// Parts again, and farther, the pairs that other vehicles have pushed back deep into each other.
/// It ignores their masses, or a light vehicle could never make room between two heavy ones.
void part_squeezed_vehicles(Sim& sim);

/// Returns the height at which to trace the path of a vehicle that stands at `y`. Even with no
/// clearance it is above the surface, which the ray would otherwise graze.
float underside_at(const Sim& sim, float y);

}  // namespace lockstep
