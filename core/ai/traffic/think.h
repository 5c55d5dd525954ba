#pragma once

#include "core/ai/traffic/surroundings.h"

namespace lockstep {

/// Finds a driver's car on its route, before anybody decides. It sets all of `car`.
void locate(Driver& self, Car& car, const Vehicle& vehicle, const Sim& sim,
            const TrafficTunings& tuning, const RoadTuning& roads);

/// One tick of a driver's mind. It moves nothing: `input`, which comes blank, is all it can do.
void think(Driver& self, Car& car, const Surroundings& around, Input& input);

}  // namespace lockstep
