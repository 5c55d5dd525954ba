#pragma once

// Discs on the ground plane, and queries of points and discs against oriented boxes.

#include <optional>

#include "core/base/box.h"

namespace lockstep {

/// Returns `from` moved toward `to` by at most `step`.
inline Vec2 approach(Vec2 from, Vec2 to, float step) {
  return within(from, to, step) ? to : from + normalized(to - from) * step;
}

struct Disc {
  Vec2 centre;
  float radius = 0.0F;
  LOCKSTEP_FIELDS(centre, radius)

  friend constexpr bool operator==(const Disc&, const Disc&) = default;
};

inline Bounds bounds_of(const Disc& disc) { return bounds_around(disc.centre, disc.radius); }

/// Returns `point` in the box's own frame: x is to its right and z is ahead.
constexpr Vec2 to_local(const Box& box, Vec2 point) {
  return {cross(box.forward, point - box.centre), dot(box.forward, point - box.centre)};
}

constexpr Vec2 from_local(const Box& box, Vec2 local) {
  return box.centre + right_of(box.forward) * local.x + box.forward * local.z;
}

/// Returns the point of `box` closest to `point`, which is `point` itself if it is inside.
constexpr Vec2 closest_point(const Box& box, Vec2 point) {
  const Vec2 local = to_local(box, point);
  return from_local(box, {clamp(local.x, -box.half_width, box.half_width),
                          clamp(local.z, -box.half_length, box.half_length)});
}

inline bool contains(const Box& box, Vec2 point) {
  const Vec2 local = to_local(box, point);
  return std::abs(local.x) <= box.half_width && std::abs(local.z) <= box.half_length;
}

/// Returns the contact between a box and a disc, or nothing if they are apart.
inline std::optional<Penetration> touch(const Box& box, const Disc& disc) {
  const Vec2 local = to_local(box, disc.centre);
  const Vec2 beyond{std::abs(local.x) - box.half_width, std::abs(local.z) - box.half_length};
  // From inside, the way out is through the nearest side.
  Vec2 out = beyond.x > beyond.z ? Vec2{1.0F, 0.0F} : Vec2{0.0F, 1.0F};
  if (beyond.x > 0.0F && beyond.z > 0.0F) {
    out = normalized(beyond);
  }
  const float gap = dot(beyond, out);
  if (gap >= disc.radius) {
    return std::nullopt;
  }
  const Vec2 normal =
      right_of(box.forward) * (out.x * sign(local.x)) + box.forward * (out.z * sign(local.z));
  return Penetration{disc.centre - normal * gap, normal, disc.radius - gap};
}

/// Returns the part of a line that lies in `disc`, in metres from `start`; it may be negative.
inline Interval clip(const Disc& disc, Vec2 start, Vec2 direction) {
  const float middle = dot(disc.centre - start, direction);
  const float inside = square(disc.radius) - square(cross(direction, disc.centre - start));
  return inside < 0.0F ? Interval{}
                       : Interval{middle - std::sqrt(inside), middle + std::sqrt(inside)};
}

}  // namespace lockstep
