#pragma once

// Bounds on motion that hold under any tuning. Only extreme tuning or a pile-up reaches them, so
// they are not tuning themselves.

#include "core/base/point3.h"

namespace lockstep {

/// The highest speed, in m/s, that a placement or an impact can give to anything.
inline constexpr float max_imparted_speed = 150.0F;

/// The fastest, in rad/s, that impacts can spin a vehicle: about half a turn in a tick.
inline constexpr float max_imparted_spin = 180.0F;

/// The farthest, in m, that overlaps move anything in one tick. A deeper one takes several ticks.
inline constexpr float max_depenetration = 1.4F;

/// The move of a vehicle or a character in this tick, before any collision.
struct FreeMove {
  Point3 from;
  Vec2 step;
};

/// Returns `vector`, shortened if need be so that it is no longer than `limit`.
inline Vec2 limit_length(Vec2 vector, float limit) {
  constexpr float below_rounding = 0.999999F;
  return within(vector, {}, limit) ? vector : vector * (below_rounding * limit / length(vector));
}

/// Pulls `place` back toward the start of `move` if overlaps have carried it too far, and returns
/// whether they had.
inline bool limit_to_reach(Vec2& place, const FreeMove& move) {
  if (within(move.from.at, place, max_depenetration)) [[likely]] {
    return false;
  }
  const float reach = length(move.step) + max_depenetration;
  if (within(move.from.at, place, reach)) {
    return false;
  }
  place = move.from.at + limit_length(place - move.from.at, reach);
  return true;
}

}  // namespace lockstep
