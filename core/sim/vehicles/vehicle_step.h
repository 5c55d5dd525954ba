#pragma once

// Vehicle dynamics: pedals, steering, tyre forces, and following the surface.

#include <span>

#include "core/sim/sim.h"

namespace lockstep {

/// Moves each vehicle by one tick under its controls, ignoring collisions.
void step_vehicles(Sim& sim, std::span<const Input> controls);

/// Takes back any speed that a vehicle has gained by itself beyond `Sim::max_speed_of`. It keeps
/// what an earlier push gave it.
void limit_own_speed(const Sim& sim, Vehicle& vehicle, float speed_before);

}  // namespace lockstep
