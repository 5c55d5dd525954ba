#pragma once

#include "core/base/scalar.h"
#include "core/base/vec2.h"

namespace lockstep {

/// A point in space: a position on the ground plane, and a height.
struct Point3 {
  Vec2 at;
  float y = 0.0F;  ///< m
  LOCKSTEP_FIELDS(at, y)

  [[nodiscard]] constexpr Point3 raised(float metres) const { return {at, y + metres}; }

  friend constexpr bool operator==(Point3, Point3) = default;
};

constexpr Point3 lerp(Point3 from, Point3 to, float fraction) {
  return {lerp(from.at, to.at, fraction), lerp(from.y, to.y, fraction)};
}

inline float distance(Point3 a, Point3 b) {
  return std::sqrt(length_squared(b.at - a.at) + square(b.y - a.y));
}

}  // namespace lockstep
