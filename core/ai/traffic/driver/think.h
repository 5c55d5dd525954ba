#pragma once

// The brain of a traffic driver.

#include "core/ai/traffic/context.h"

namespace lockstep::traffic {

/// Locates a driver's car on its route, and fills in all of `car`. Call it for every driver before
/// any thinks.
void locate(Driver& self, Car& car, const Vehicle& vehicle, const Sim& sim, const Tuning& tuning,
            const RoadTuning& roads);

/// Runs one tick of a driver's brain, and writes the result into `input`, which arrives blank.
void think(Driver& self, Car& car, const TrafficContext& context, Input& input);

}  // namespace lockstep::traffic
