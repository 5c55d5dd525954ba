#pragma once

// Morale and conditions.

#include "core/ai/alife/mind.h"

namespace lockstep {

/// Takes in the last step's hits, deaths and medkits. Call it before the squads find new leaders.
void take_news(const Battlefield& field);

/// One tick of recovery, hunger, exertion and radiation.
void wear_on(const Mind& mind);

float worst_of(const Conditions& conditions);

}  // namespace lockstep
