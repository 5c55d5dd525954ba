#pragma once

// How a driver comes gently to rest at a place that it has chosen.

#include "core/ai/toolkit/driving/car_following.h"
#include "core/ai/traffic/tuning.h"

namespace lockstep::traffic {

inline constexpr float ease_off = 0.8F;       ///< of the calm jerk, so that the command can keep up
inline constexpr float shortest_stop = 1.0F;  ///< s before it is at rest in which a car eases off

/// Returns `accel`, less what it takes to ease off the brake as the car comes to rest.
template <class Real>
Real eased(Real accel, Real speed, const DriverTuning& drive) {
  const float jerk = ease_off * drive.calm_jerk * drive.max_jerk;
  return select(speed > 0.0F, max(accel, -sqrt(2.0F * jerk * speed)), accel);
}

/// Returns the seconds by which the calm jerk delays gentle braking, from the present command.
template <class Real>
Real braking_delay(Real command, const DriverTuning& drive) {
  return max(command + 0.5F * drive.bend_brake, 0.0F) / (2.0F * drive.calm_jerk * drive.max_jerk);
}

/// Returns the acceleration for a planned stop in `room` metres, which it may overrun by a little.
template <class Real>
Real accel_to_halt(const BasicFollower<Real>& follower, Real room, Real command,
                   const DriverTuning& drive) {
  const Real early = min(follower.speed * braking_delay(command, drive), 0.5F * max(room, 0.0F));
  const Real accel = accel_to_stop(follower, room - early);
  const auto may_ease =
      (follower.speed < drive.bend_brake * shortest_stop) && room > -0.75F * drive.stop_short;
  return select(may_ease, eased(accel, follower.speed, drive), accel);
}

}  // namespace lockstep::traffic
