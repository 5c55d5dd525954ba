#pragma once

// Bins, cones and the like: light things that can be knocked loose.

#include "core/sim/sim.h"

namespace lockstep {

/// Vehicles knock pieces loose, and loose pieces slide to rest.
void step_props(Sim& sim);

void knock_loose(Sim& sim, Prop& prop, Vec2 velocity, EntityId by);

/// m: every piece is a disc of this radius.
inline constexpr float prop_radius = 0.3F;

/// m from the foot of a camera's mast to its lens.
inline constexpr float camera_height = 2.5F;

}  // namespace lockstep
