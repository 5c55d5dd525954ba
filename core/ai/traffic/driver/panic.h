#pragma once

// How a driver reacts to gunfire, and to losing the use of its car.

#include "core/ai/traffic/context.h"

namespace lockstep::traffic {

/// Scares a driver with something at `source`. It bails out or speeds away; if it is already
/// panicking, the panic is extended.
void scare(Driver& self, const Vehicle& car, Vec2 source, const TrafficContext& context);

/// Ends a panic that has run out. Makes the driver leave a car that is burning, wrecked, flipped,
/// or boxed in during a panic.
void update_panic(Driver& self, const Car& car, const TrafficContext& context);

}  // namespace lockstep::traffic
