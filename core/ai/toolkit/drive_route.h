#pragma once

// A driver's route: when it is planned, and what lies ahead on it.

#include "core/ai/toolkit/driving.h"

namespace lockstep {

/// Plans when that is due and granted, follows a goal that moves, and drops what the car has
/// passed.
void keep_route(DriveRoute& route, const Vehicle& car, Point3 goal, Tick repath_ticks,
                const Ways& ways);

/// What a route asks of a car now.
struct RouteAhead {
  Vec2 aim;                      ///< the point to steer at
  float left = 0.0F;             ///< m to its end
  Vec2 last_direction;           ///< at its end
  float corner_speed = endless;  ///< m/s from which it can still brake for every corner
};

/// `route` has two points at least. `braking` is in m/s².
RouteAhead look_ahead(const DriveRoute& route, const Vehicle& car, float braking,
                      const ChauffeurTuning& tuning);

}  // namespace lockstep
