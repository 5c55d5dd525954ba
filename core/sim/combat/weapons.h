#pragma once

#include "core/sim/sim.h"

namespace lockstep {

/// If the input says so, and its weapon is loaded and ready: a shot, a punch or a throw.
void fire_weapon(Sim& sim, Character& body, const Input& input);

/// Grenades fly, roll and burst.
void step_grenades(Sim& sim);

}  // namespace lockstep
