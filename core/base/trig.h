#pragma once

// Trigonometry from IEEE arithmetic alone: libm's answers differ between platforms in the last bit.
// The errors stay under 1e-6 for angles within a few turns.

#include <cmath>

#include "core/base/scalar.h"
#include "core/base/vec2.h"

namespace lockstep {

/// Returns the equivalent angle between -pi and pi.
inline float wrap_angle(float angle) {
  if (std::abs(angle) <= pi) {
    return angle;
  }
  return angle - 2.0F * pi * std::floor((angle + pi) / (2.0F * pi));
}

/// The series, for a float or for several at once: see vec2x4.h.
namespace detail::series {

using std::abs;
constexpr float select(bool holds, float then, float otherwise) { return holds ? then : otherwise; }

template <class Vec, class Real>
inline Vec direction_of(Real heading) {
  // Taylor series of the half angle, which lies within a quarter turn; then the angle is doubled.
  const Real half = 0.5F * wrap_angle(heading);
  const Real h2 = half * half;
  const Real h4 = h2 * h2;
  const Real sine = half * ((1.0F - h2 * (1.0F / 6.0F)) +
                            h4 * ((1.0F / 120.0F - h2 * (1.0F / 5040.0F)) +
                                  h4 * (1.0F / 362880.0F - h2 * (1.0F / 39916800.0F))));
  const Real cosine =
      (1.0F - h2 * 0.5F) +
      h4 * ((1.0F / 24.0F - h2 * (1.0F / 720.0F)) +
            h4 * ((1.0F / 40320.0F - h2 * (1.0F / 3628800.0F)) + h4 * (1.0F / 479001600.0F)));
  return {2.0F * sine * cosine, (cosine - sine) * (cosine + sine)};
}

/// The vector must not be zero.
template <class Real>
inline Real heading_of(Real x, Real z) {
  const Real small = min(abs(x), abs(z));
  const Real large = max(abs(x), abs(z));
  // Above pi/8, measure from the diagonal, so that the series converges quickly.
  const auto from_diagonal = small > 0.41421356F * large;
  const Real t =
      select(from_diagonal, small - large, small) / select(from_diagonal, small + large, large);
  const Real t2 = t * t;
  const Real t4 = t2 * t2;
  Real angle = t * ((1.0F - t2 * (1.0F / 3.0F)) +
                    t4 * ((1.0F / 5.0F - t2 * (1.0F / 7.0F)) +
                          t4 * ((1.0F / 9.0F - t2 * (1.0F / 11.0F)) + t4 * (1.0F / 13.0F))));
  angle = angle + select(from_diagonal, 0.25F * pi, 0.0F);
  angle = select(abs(x) > abs(z), 0.5F * pi - angle, angle);
  angle = select(z < 0.0F, pi - angle, angle);
  return select(x < 0.0F, -angle, angle);
}

}  // namespace detail::series

/// Returns the unit vector `{sine, cosine}` of a heading, which turns from +z toward +x.
inline Vec2 direction_of(float heading) { return detail::series::direction_of<Vec2>(heading); }

inline float sine(float angle) { return direction_of(angle).x; }
inline float cosine(float angle) { return direction_of(angle).z; }

/// Returns the heading of a direction, between -pi and pi; 0 for the zero vector.
inline float heading_of(Vec2 direction) {
  return direction == Vec2{} ? 0.0F : detail::series::heading_of(direction.x, direction.z);
}

inline float arctangent(float slope) { return heading_of({slope, 1.0F}); }

/// Returns the signed angle from one direction to another; positive is to the right.
inline float angle_between(Vec2 from, Vec2 to) {
  return heading_of({cross(from, to), dot(from, to)});
}

}  // namespace lockstep
