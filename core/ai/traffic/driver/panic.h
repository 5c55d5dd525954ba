#pragma once

#include "core/ai/traffic/context.h"

namespace lockstep::traffic {

/// Something frightening has happened at `source`. The driver bails out, or speeds away; one who
/// is speeding away already keeps it up for longer.
void scare(Driver& self, const Vehicle& car, Vec2 source, const TrafficContext& context);

/// Ends a panic that has run its time, and decides to leave a car that is boxed in during one, on
/// fire, wrecked or on its side.
void update_panic(Driver& self, const Car& car, const TrafficContext& context);

}  // namespace lockstep::traffic
