#pragma once

// Vehicle dynamics: pedals, steering, tyre forces, and following the surface.

#include <span>

#include "core/sim/sim.h"

namespace lockstep {

/// Moves each vehicle by one tick under its controls, ignoring collisions.
void step_vehicles(Sim& sim, std::span<const Input> controls);

}  // namespace lockstep
