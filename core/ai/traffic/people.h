#pragma once

// How a driver sees people and dogs on foot, standing or lying.

#include "core/ai/traffic/leader.h"

namespace lockstep {

/// Enters all who are on foot on the tracks where a driver may have to mind them.
void survey_people(Occupancy& people, const Sim& sim, const YieldTuning& tuning,
                   const RoadTuning& roads);

/// The first body that the car would meet on its route: where it is, or where it is walking to.
std::optional<Leader> find_person(const Driver& self, const Car& car, const Surroundings& around);

}  // namespace lockstep
