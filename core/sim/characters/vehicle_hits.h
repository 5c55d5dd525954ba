#pragma once

// Collisions between vehicles and characters on foot, who are too light to slow a vehicle.

#include "core/sim/sim.h"

namespace lockstep {

/// Stops, pushes aside or knocks over each character that a vehicle touches.
void collide_characters_with_vehicles(Sim& sim, std::span<const FreeMove> moves);

}  // namespace lockstep
