#pragma once

#include "core/base/fields.h"
#include "core/base/ids.h"
#include "core/base/vec2.h"

namespace lockstep::traffic {

/// Why a driver may not pass the line ahead of it. `no_gap` is in the traffic that has priority.
LOCKSTEP_ENUM(HoldReason, none, red, behind_another, full, others_first, no_gap, stop_sign,
              end_of_route)

LOCKSTEP_ENUM(LimitKind, open_road, speed_limit, bend, leader, person, light, junction, kerb_stop,
              errand, obstacle, recovery, bailing_out)

/// What decided a driver's acceleration. No decision reads it: it is for the viewer and for diffs.
struct AccelLimit {
  LimitKind kind = LimitKind::open_road;
  HoldReason hold = HoldReason::none;
  EntityId by{};
  float ahead = 0.0F;  ///< m from the front bumper; 0 if it is at no place ahead
  LOCKSTEP_FIELDS(kind, hold, by, ahead)
};

/// What a driver found at its last decision, and drives by until the next. Following it takes no
/// search, and no look at the roads.
struct MotionPlan {
  /// Stands for no limit. It stays beyond `out_of_sight`, however far the car drives by the plan.
  static constexpr float unlimited = 1e5F;
  static constexpr float out_of_sight = 1e4F;  ///< m

  float free_speed = unlimited;  ///< m/s that it would keep with nothing in its way
  float ceiling = 0.0F;          ///< m/s² allowed by all but its leader and its halt
  float room = unlimited;        ///< m to where it halts, at a line or at the kerb
  float gap = unlimited;         ///< m to its leader, bumper to bumper
  float leader_speed = 0.0F;     ///< m/s
  EntityId leader{};             ///< none unless it is traffic, whose speed is read at every tick
  Vec2 aim;                      ///< the point that it steers at
  Vec2 aim_drift;                ///< m that the point moves for each metre driven
  bool manoeuvring = false;      ///< among obstacles, with no time to be gentle
  bool backing = false;          ///< it reverses, with `ceiling` as its acceleration
  AccelLimit limit;
  LOCKSTEP_FIELDS(free_speed, ceiling, room, gap, leader_speed, leader, aim, aim_drift, manoeuvring,
                  backing, limit)
};

}  // namespace lockstep::traffic
