#pragma once

#include "core/sim/sim.h"

namespace lockstep {

/// Returns whether something of that radius, put at `place` now, would be in the way of a moving
/// vehicle that could not stop for it in comfort. Check it before anything appears or steps out.
bool is_in_stopping_path(const Sim& sim, Point3 place, float radius);

}  // namespace lockstep
