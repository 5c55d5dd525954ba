#pragma once

// Car following by the Intelligent Driver Model (Treiber, Hennecke and Helbing, 2000), with exact
// braking over the last metres of a stop.

#include <cmath>

#include "core/base/scalar.h"

namespace lockstep {

/// A driver's IDM parameters, with its current and desired speeds.
struct Follower {
  float speed;          ///< m/s
  float free_speed;     ///< m/s
  float max_accel;      ///< m/s²
  float comfort_brake;  ///< m/s²
  float min_gap;        ///< m, bumper to bumper at rest
  float time_gap;       ///< s
  float last_metres;    ///< m before a stop, in which the braking is exact
};

/// Returns the deceleration, in m/s², that slows from `speed` to `final_speed` within `room`
/// metres.
inline float braking_needed(float speed, float final_speed, float room) {
  return (square(speed) - square(final_speed)) / (2.0F * max(room, 0.01F));
}

/// Returns the acceleration on an open road, which falls as the free speed is approached.
inline float free_accel(const Follower& self) {
  const float accel = self.max_accel * (1.0F - square(square(self.speed / self.free_speed)));
  return max(accel, -0.5F * self.comfort_brake);
}

/// Returns the acceleration `gap` metres behind a leader that moves at `leader_speed`.
inline float accel_behind(const Follower& self, float gap, float leader_speed) {
  const float closing = self.speed - leader_speed;
  const float headway =
      self.speed *
      (self.time_gap + closing / (2.0F * std::sqrt(self.max_accel * self.comfort_brake)));
  const float wanted_gap = self.min_gap + max(headway, 0.0F);
  const float accel = free_accel(self) - self.max_accel * square(wanted_gap / max(gap, 0.1F));

  // The model alone rolls a little past its resting gap.
  const float room = gap - self.min_gap;
  if (room < self.last_metres && leader_speed < 0.5F * self.speed) {
    const float needed = braking_needed(closing, 0.0F, max(room, 0.1F * self.speed));
    if (needed > 0.25F * self.comfort_brake) {
      return min(accel, -min(needed, self.comfort_brake));
    }
  }
  return accel;
}

/// Returns the acceleration that stops the front in `room` metres, as if behind a stationary car. A
/// stop line cannot move, so the braking is never much harder than needed.
inline float accel_to_stop(const Follower& self, float room) {
  const float needed = braking_needed(self.speed, 0.0F, max(room, 0.1F * self.speed));
  const float accel = accel_behind(self, room + self.min_gap, 0.0F);
  const float bounded = max(accel, -max(1.03F * needed, 0.5F * self.comfort_brake));
  return needed > 0.5F * self.comfort_brake ? min(bounded, -needed) : bounded;
}

}  // namespace lockstep
