#pragma once

#include <cmath>

#include "core/base/fields.h"

namespace lockstep {

/// A position or a direction on the ground plane, in metres: x is east and z is north.
struct Vec2 {
  float x = 0.0F;
  float z = 0.0F;
  LOCKSTEP_FIELDS(x, z)
  LOCKSTEP_REQUIRED(x, z)
  static constexpr bool written_as_list = true;  ///< files say `[x, z]`

  friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.z + b.z}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.z - b.z}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.z}; }
constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.z * scale}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.z * b.z; }

/// Returns `direction` rotated 90 degrees clockwise, as seen from above.
constexpr Vec2 right_of(Vec2 direction) { return {direction.z, -direction.x}; }

/// Positive when `b` points to the right of `a`.
constexpr float cross(Vec2 a, Vec2 b) { return dot(right_of(a), b); }

constexpr float length_squared(Vec2 a) { return dot(a, a); }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline float distance(Vec2 a, Vec2 b) { return length(b - a); }
constexpr bool within(Vec2 a, Vec2 b, float reach) {
  return length_squared(b - a) <= reach * reach;
}
constexpr Vec2 lerp(Vec2 from, Vec2 to, float fraction) { return from + (to - from) * fraction; }

/// Returns the unit vector along `a`, or north if `a` is zero.
inline Vec2 normalized(Vec2 a) {
  const float size = length(a);
  return size > 0.0F ? a * (1.0F / size) : Vec2{0.0F, 1.0F};
}

}  // namespace lockstep
