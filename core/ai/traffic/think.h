#pragma once

#include "core/ai/traffic/surroundings.h"

namespace lockstep {

/// Finds a driver's car on its route, before anybody decides.
Car locate(Driver& self, const Vehicle& vehicle, const Sim& sim, const TrafficTuning& tuning,
           const RoadTuning& roads);

/// One tick of a driver's mind. It moves nothing: the input is all it can do.
Input think(Driver& self, const Car& car, const Surroundings& around);

}  // namespace lockstep
