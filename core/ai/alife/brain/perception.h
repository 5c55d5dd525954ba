#pragma once

// A fighter's senses and memory.

#include "core/ai/alife/context.h"

namespace lockstep::alife {

/// Updates a fighter's enemy, foes and suspicion, and shares sightings with its squad.
void perceive(const FighterContext& context);

/// Returns the first grenade that the fighter should run from, or null.
const Grenade* grenade_near(const FighterContext& context);

/// Returns the position of its enemy, or else of what it last perceived.
Point3 threat_of(const FighterContext& context);

bool is_enemy_a_monster(const FighterContext& context);
bool is_enemy_wounded(const FighterContext& context);

}  // namespace lockstep::alife
