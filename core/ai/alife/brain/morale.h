#pragma once

// A fighter's morale, and its conditions such as bleeding and hunger.

#include "core/ai/alife/context.h"

namespace lockstep::alife {

/// Applies the last step's hits, deaths and medkits. Call it before the squads pick new leaders.
void apply_sim_events(const AlifeContext& shared);

/// Applies one tick of recovery, hunger, exertion and radiation.
void update_conditions(const FighterContext& context);

float worst_of(const Conditions& conditions);

}  // namespace lockstep::alife
