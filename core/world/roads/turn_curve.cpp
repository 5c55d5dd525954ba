#include "core/world/roads/turn_curve.h"

#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float min_tangent = 1.5F;        // m
constexpr float max_tangent_ratio = 1.5F;  // ratio of the longer tangent to the shorter

/// Returns the length of a Bézier handle, as a fraction of the tangent, that approximates a
/// circular arc through `angle`.
float handle_fraction(float angle) {
  const float half = cosine(0.5F * angle);
  return (4.0F / 3.0F) * half / (1.0F + half);
}

void append_join(std::vector<Vec2>& points, const LinePoint& from, const LinePoint& to) {
  const Vec2 chord = to.at - from.at;
  const float angle = std::abs(angle_between(from.direction, to.direction));
  if (angle > from_degrees(15.0F) && angle < from_degrees(150.0F)) {
    const float turning = cross(from.direction, to.direction);
    const float before = cross(chord, to.direction) / turning;
    const float after = cross(from.direction, chord) / turning;
    if (min(before, after) >= min_tangent) {
      const Vec2 crossing = from.at + from.direction * before;
      const Vec2 in = from.direction * min(before, max_tangent_ratio * after);
      const Vec2 out = to.direction * min(after, max_tangent_ratio * before);
      const float inner = 1.0F - handle_fraction(angle);
      points.push_back(from.at);
      append_curve(points, crossing - in, crossing - in * inner, crossing + out * inner,
                   crossing + out);
      points.push_back(to.at);
      return;
    }
  }
  const float handle = length(chord) * lerp(1.0F / 3.0F, 2.0F / 3.0F, square(angle / pi));
  append_curve(points, from.at, from.at + from.direction * handle, to.at - to.direction * handle,
               to.at);
}

}  // namespace

std::vector<Vec2> turn_curve(const LinePoint& from, const LinePoint& to) {
  std::vector<Vec2> points;
  append_join(points, from, to);
  return points;
}

std::vector<Vec2> turning_loop(const LinePoint& from, const LinePoint& to, float radius) {
  radius = max(radius, 0.5F * distance(from.at, to.at));
  const Vec2 ahead = from.direction;
  const Vec2 outward = right_of(ahead) * sign(cross(ahead, from.at - to.at));
  const Vec2 centre = lerp(from.at, to.at, 0.5F) + ahead * (2.0F * radius);
  const LinePoint entry{centre + outward * radius, ahead};
  const LinePoint apex{centre + ahead * radius, -outward};
  const LinePoint exit{centre - outward * radius, -ahead};
  std::vector<Vec2> points;
  append_join(points, from, entry);
  append_join(points, entry, apex);
  append_join(points, apex, exit);
  append_join(points, exit, to);
  return points;
}

}  // namespace lockstep
