#pragma once

#include "core/ai/alife/context.h"

namespace lockstep::alife {

/// Brings a fighter's enemy, its foes and its suspicion up to date, and shares with its squad.
void perceive(const FighterContext& context);

/// The first grenade that it should run from, or null.
const Grenade* grenade_near(const FighterContext& context);

/// Where its enemy is, or else what it last perceived.
Point3 threat_of(const FighterContext& context);

bool is_enemy_wounded(const FighterContext& context);

}  // namespace lockstep::alife
