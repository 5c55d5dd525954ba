#pragma once

#include "core/base/scalar.h"
#include "core/base/vec2.h"

namespace lockstep {

/// A place on the ground plan, and a height.
struct Point3 {
  Vec2 at;
  float y = 0.0F;  ///< m
  LOCKSTEP_FIELDS(at, y)

  [[nodiscard]] constexpr Point3 raised(float metres) const { return {at, y + metres}; }

  friend constexpr bool operator==(Point3, Point3) = default;
};

constexpr Point3 lerp(Point3 from, Point3 to, float share) {
  return {lerp(from.at, to.at, share), lerp(from.y, to.y, share)};
}

inline float distance(Point3 a, Point3 b) {
  return std::sqrt(length_squared(b.at - a.at) + square(b.y - a.y));
}

}  // namespace lockstep
