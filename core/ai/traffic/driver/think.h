#pragma once

#include "core/ai/traffic/context.h"

namespace lockstep::traffic {

/// Finds a driver's car on its route, before anybody decides. It sets all of `car`.
void locate(Driver& self, Car& car, const Vehicle& vehicle, const Sim& sim, const Tuning& tuning,
            const RoadTuning& roads);

/// One tick of a driver's mind. It moves nothing: `input`, which comes blank, is all it can do.
void think(Driver& self, Car& car, const TrafficContext& context, Input& input);

}  // namespace lockstep::traffic
