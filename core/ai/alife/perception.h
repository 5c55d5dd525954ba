#pragma once

#include "core/ai/alife/mind.h"

namespace lockstep {

/// Brings a fighter's enemy, its foes and its suspicion up to date, and shares with its squad.
void perceive(const Mind& mind);

/// The first grenade that it should run from, or null.
const Grenade* grenade_near(const Mind& mind);

/// Where its enemy is, or else what it last perceived.
Point3 threat_of(const Mind& mind);

bool is_enemy_wounded(const Mind& mind);

}  // namespace lockstep
