#pragma once

// Props: bins, cones and other light objects that can be knocked loose.

#include "core/sim/sim.h"

namespace lockstep {

/// Lets vehicles knock props loose, slides loose props to rest, and moves drones.
void step_props(Sim& sim);

void knock_loose(Sim& sim, Prop& prop, Vec2 velocity, EntityId by);

/// Every prop is a disc of this radius, in metres.
inline constexpr float prop_radius = 0.3F;

/// The radius, in metres, within which a shot hits a drone.
inline constexpr float drone_radius = 0.6F;

/// The height of a camera's lens above the foot of its mast, in metres.
inline constexpr float camera_height = 2.5F;

}  // namespace lockstep
