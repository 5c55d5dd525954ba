#pragma once

// Collisions of vehicles with each other and with walls.

#include "core/sim/sim.h"

namespace lockstep {

/// Drops the contacts whose bodies have been apart long enough for a new touch to be a new
/// collision.
void expire_contacts(Sim& sim);

/// Returns the fraction of a move at which a vehicle's centre meets a wall, or 1. The move is taken
/// to be level, at the higher of its two ends.
float trace_path(const Sim& sim, Point3 from, Point3 to);

/// Moves a vehicle back to the near side of any wall between `from` and its centre.
void prevent_tunnelling(const Sim& sim, Vehicle& vehicle, Point3 from);

/// If the two vehicles overlap, separates them, damages them, and reports the collision if it is
/// new.
void collide_pair(Sim& sim, Vehicle& first, Vehicle& second);

/// The same for a vehicle and a wall.
void collide_with_wall(Sim& sim, Vehicle& vehicle, const Box& wall);

}  // namespace lockstep
