#pragma once

// The route of `drive_to`: replanning it, and looking ahead along it.

#include "core/ai/toolkit/driving/driving.h"

namespace lockstep {

/// Replans when a plan is due and granted, tracks a moving goal, and drops the points that the car
/// has passed.
void update_route(DriveRoute& route, const Vehicle& car, Point3 goal, Tick repath_ticks,
                  const NavContext& nav);

/// The steering target and speed limit that a route gives a car this tick.
struct RouteLookahead {
  Vec2 aim;                        ///< the point to steer at
  float left = 0.0F;               ///< m to its end
  Vec2 last_direction;             ///< at its end
  float corner_speed = float_max;  ///< m/s from which it can still brake for every corner
};

/// Looks along `route`, which must have two points or more. `braking` is in m/s².
RouteLookahead look_ahead(const DriveRoute& route, const Vehicle& car, float braking,
                          const DriveToTuning& tuning);

}  // namespace lockstep
