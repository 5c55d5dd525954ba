#pragma once

#include <span>

#include "core/sim/sim.h"

namespace lockstep {

/// Moves each vehicle for one tick by its controls, as if it were alone in the world.
void step_vehicles(Sim& sim, std::span<const Input> controls);

}  // namespace lockstep
