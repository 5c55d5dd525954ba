#pragma once

// What a traffic driver does at every tick: it follows, stops and steers by its `MotionPlan`.

#include <span>
#include <vector>

#include "core/ai/traffic/context.h"

namespace lockstep::traffic {

/// Runs one tick of each driver's brain, and appends its input. Each must have its car. Unless the
/// plans are `fresh`, they are first moved on by the tick that the cars have driven since.
void think(std::span<Driver> drivers, bool fresh, const Sim& sim, const DriverTuning& drive,
           std::vector<BodyInput>& inputs);

/// Returns the acceleration that a driver wants, in m/s², before the jerk limit.
float wished_accel(const Driver& driver, const Sim& sim, const DriverTuning& drive);

}  // namespace lockstep::traffic
