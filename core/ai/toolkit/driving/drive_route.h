#pragma once

// A driver's route: when it is planned, and what lies ahead on it.

#include "core/ai/toolkit/driving/driving.h"

namespace lockstep {

/// Plans when that is due and granted, follows a goal that moves, and drops what the car has
/// passed.
void update_route(DriveRoute& route, const Vehicle& car, Point3 goal, Tick repath_ticks,
                  const NavContext& nav);

/// What a route asks of a car now.
struct RouteLookahead {
  Vec2 aim;                        ///< the point to steer at
  float left = 0.0F;               ///< m to its end
  Vec2 last_direction;             ///< at its end
  float corner_speed = float_max;  ///< m/s from which it can still brake for every corner
};

/// `route` has two points at least. `braking` is in m/s².
RouteLookahead look_ahead(const DriveRoute& route, const Vehicle& car, float braking,
                          const DriveToTuning& tuning);

}  // namespace lockstep
