#pragma once

// What a traffic driver does once in `drive.decision_period`: it looks at the roads and at the
// others, claims junctions, chooses its lane, and leaves a `MotionPlan` for `think`.

#include "core/ai/traffic/context.h"

namespace lockstep::traffic {

/// Locates a driver's car on its route, and fills in all of `car`. Call it for every driver before
/// any decides.
void locate(Driver& self, Car& car, const Vehicle& vehicle, const TrafficContext& context);

void decide(Driver& self, Car& car, const TrafficContext& context);

}  // namespace lockstep::traffic
