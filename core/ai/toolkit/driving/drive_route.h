#pragma once

// The route of `drive_to`: planning it, and keeping it up to date.

#include "core/ai/toolkit/driving/driving.h"

namespace lockstep {

/// Replans when a plan is due and granted, tracks a moving goal, and drops the points that the car
/// has passed.
void update_route(DriveRoute& route, const Vehicle& car, Point3 goal, const DriveStyle& style,
                  const NavContext& nav);

}  // namespace lockstep
