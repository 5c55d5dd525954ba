#pragma once

// Car following by the Intelligent Driver Model (Treiber, Hennecke and Helbing, 2000), with exact
// braking over the last metres of a stop.

#include <cmath>

#include "core/base/float4.h"

namespace lockstep {

/// A driver's IDM parameters, with its current and desired speeds. With `Float4` it stands for
/// four drivers.
template <class Real>
struct BasicFollower {
  Real speed;           ///< m/s
  Real free_speed;      ///< m/s
  Real max_accel;       ///< m/s²
  float comfort_brake;  ///< m/s²
  float min_gap;        ///< m, bumper to bumper at rest
  float time_gap;       ///< s
  float last_metres;    ///< m before a stop, in which the braking is exact
  /// At 1 a leader's pull comes off the open-road acceleration, as in the IDM. At 0 the lower of
  /// the two applies, as in IDM+ (Schakel, van Arem and Netten, 2010), which keeps its time gap at
  /// speed.
  float restraint = 1.0F;
};

using Follower = BasicFollower<float>;

/// Returns the deceleration, in m/s², that slows from `speed` to `final_speed` within `room`
/// metres.
template <class Real = float>
Real braking_needed(Like<Real> speed, Like<Real> final_speed, Like<Real> room) {
  return (square(speed) - square(final_speed)) / (2.0F * max(room, 0.01F));
}

/// Returns the acceleration on an open road, which falls as the free speed is approached.
template <class Real>
Real free_accel(const BasicFollower<Real>& self) {
  const Real accel = self.max_accel * (1.0F - square(square(self.speed / self.free_speed)));
  return max(accel, -0.5F * self.comfort_brake);
}

/// Returns the IDM's interaction term: the m/s² that a leader `gap` metres ahead costs.
template <class Real>
Real interaction(const BasicFollower<Real>& self, Like<Real> gap, Like<Real> leader_speed) {
  const Real closing = self.speed - leader_speed;
  const Real headway =
      self.speed * (self.time_gap + closing / (2.0F * sqrt(self.max_accel * self.comfort_brake)));
  const Real wanted_gap = self.min_gap + max(headway, 0.0F);
  return self.max_accel * square(wanted_gap / max(gap, 0.1F));
}

/// Returns the acceleration `gap` metres behind a leader that moves at `leader_speed`.
template <class Real>
Real accel_behind(const BasicFollower<Real>& self, Like<Real> gap, Like<Real> leader_speed) {
  const Real closing = self.speed - leader_speed;
  const Real free = free_accel(self);
  // A driver that closes on something slow is wary of it at any setting.
  const Real restraint = max(self.restraint, min(closing / max(self.speed, 0.01F), 1.0F));
  const Real accel = min(
      free, lerp(free, self.max_accel, 1.0F - restraint) - interaction(self, gap, leader_speed));

  // The model alone rolls a little past its resting gap.
  const Real room = gap - self.min_gap;
  const auto is_near = room < self.last_metres && leader_speed < 0.5F * self.speed;
  if (!in_any_lane(is_near)) {
    return accel;
  }
  const Real needed = braking_needed<Real>(closing, 0.0F, max(room, 0.1F * self.speed));
  return select(is_near && needed > 0.25F * self.comfort_brake,
                min(accel, -min(needed, self.comfort_brake)), accel);
}

/// Returns the acceleration that stops the front in `room` metres, as if behind a stationary car. A
/// stop line cannot move, so the braking is never much harder than needed.
template <class Real>
Real accel_to_stop(const BasicFollower<Real>& self, Like<Real> room) {
  const Real needed = braking_needed<Real>(self.speed, 0.0F, max(room, 0.1F * self.speed));
  const Real accel = accel_behind(self, room + self.min_gap, 0.0F);
  const Real bounded = max(accel, -max(1.03F * needed, 0.5F * self.comfort_brake));
  return select(needed > 0.5F * self.comfort_brake, min(bounded, -needed), bounded);
}

/// Returns the highest steady acceleration after which, in `seconds`, braking at `brake` would
/// still stop the front within `room` metres (Gipps's safe speed). It lets a car roll up to a place
/// that is about to come free.
inline float accel_to_wait(const Follower& self, float room, float seconds, float brake) {
  const float half = 0.5F * brake * seconds;
  const float spare = brake * (2.0F * room - self.speed * seconds);
  if (spare <= 0.0F) {
    return accel_to_stop(self, room);
  }
  return (std::sqrt(square(half) + spare) - half - self.speed) / seconds;
}

/// Returns the seconds that `distance` metres take from `speed`, accelerating up to `top_speed`.
inline float time_to_cover(float distance, float speed, float accel, float top_speed) {
  const float end_speed =
      max(min(std::sqrt(square(speed) + 2.0F * accel * max(distance, 0.0F)), top_speed), speed);
  const float accelerating = (square(end_speed) - square(speed)) / (2.0F * accel);
  return (end_speed - speed) / accel + max(distance - accelerating, 0.0F) / max(end_speed, 0.01F);
}

}  // namespace lockstep
