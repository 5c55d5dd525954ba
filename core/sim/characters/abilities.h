#pragma once

// Timed abilities: a monster's charge, leap, stalk and psi attack, and healing with a medkit.

#include "core/sim/sim.h"

namespace lockstep {

/// Starts, advances and ends the abilities of characters on foot. Call it before they move: a
/// character stands still during a wind-up, so its stick is cleared in `inputs`.
void step_abilities(Sim& sim, std::span<Input> inputs);

}  // namespace lockstep
