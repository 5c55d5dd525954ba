#pragma once

// Firing weapons: hitscan shots, punches and grenades.

#include "core/sim/sim.h"

namespace lockstep {

/// Shoots, punches or throws, if the input says so and the weapon is loaded and ready.
void fire_weapon(Sim& sim, Character& body, const Input& input);

/// Moves the grenades, and explodes those whose fuse has run out.
void step_grenades(Sim& sim);

}  // namespace lockstep
