#pragma once

// Morale and conditions.

#include "core/ai/alife/context.h"

namespace lockstep::alife {

/// Takes in the last step's hits, deaths and medkits. Call it before the squads find new leaders.
void apply_sim_events(const AlifeContext& shared);

/// One tick of recovery, hunger, exertion and radiation.
void update_conditions(const FighterContext& context);

float worst_of(const Conditions& conditions);

}  // namespace lockstep::alife
