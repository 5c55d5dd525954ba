#pragma once

#include "core/ai/traffic/surroundings.h"

namespace lockstep {

/// Something frightening has happened at `source`. The driver bails out, or speeds away; one who
/// is speeding away already keeps it up for longer.
void scare(Driver& self, const Vehicle& car, Vec2 source, const Surroundings& around);

/// Ends a panic that has run its time, and decides to leave a car that is boxed in during one, on
/// fire, wrecked or on its side.
void mind_danger(Driver& self, const Car& car, const Surroundings& around);

}  // namespace lockstep
