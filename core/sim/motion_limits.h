#pragma once

// Bounds on motion that hold under any tuning. Only extreme tuning or a pile-up reaches them, so
// they are not tuning themselves.

#include "core/base/vec2.h"

namespace lockstep {

/// The highest speed, in m/s, that a placement or an impact can give to anything.
inline constexpr float max_imparted_speed = 150.0F;

/// The farthest, in m, that overlaps move anything in one tick. A deeper one takes several ticks.
inline constexpr float max_depenetration = 1.4F;

/// A vehicle's move in this tick, before any collision.
struct FreeMove {
  Vec2 from;
  Vec2 step;
};

/// Returns `vector`, shortened if need be so that it is no longer than `limit`.
inline Vec2 limit_length(Vec2 vector, float limit) {
  constexpr float below_rounding = 0.999999F;
  return within(vector, {}, limit) ? vector : vector * (below_rounding * limit / length(vector));
}

}  // namespace lockstep
