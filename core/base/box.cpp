#include "core/base/box.h"

namespace lockstep {
namespace {

/// Returns the middle of the edge of `pressed` that lies inside `face`, whose side faces `outward`.
Vec2 contact_point(const Box& face, const Box& pressed, Vec2 outward) {
  const Vec2 along = pressed.forward * pressed.half_length;
  const Vec2 across = right_of(pressed.forward) * pressed.half_width;
  const bool end_on =
      std::abs(dot(pressed.forward, outward)) > std::abs(cross(pressed.forward, outward));
  const Vec2 to_side = end_on ? along : across;
  const Vec2 half_side = end_on ? across : along;
  const Vec2 middle = pressed.centre - to_side * sign(dot(to_side, outward));
  const Vec2 start = middle - half_side;
  const Vec2 direction = normalized(half_side);
  const Interval inside = clip(face.grown(0.01F), start, direction, 2.0F * length(half_side));
  if (inside.empty()) {
    return middle - half_side * sign(dot(half_side, outward));  // the deepest corner
  }
  return start + direction * lerp(inside.from, inside.to, 0.5F);
}

}  // namespace

std::optional<Penetration> touch(const Box& a, const Box& b) {
  if (!overlap(a, b)) {
    return std::nullopt;
  }
  Penetration shallowest{.depth = float_max};
  bool side_of_a = true;
  for (const Box* owner : {&a, &b}) {
    for (const Vec2 axis : {owner->forward, right_of(owner->forward)}) {
      const float apart = dot(b.centre - a.centre, axis);
      const float depth = a.extent_along(axis) + b.extent_along(axis) - std::abs(apart);
      if (depth < shallowest.depth) {
        shallowest = {.normal = axis * sign(apart), .depth = depth};
        side_of_a = owner == &a;
      }
    }
  }
  shallowest.point =
      side_of_a ? contact_point(a, b, shallowest.normal) : contact_point(b, a, -shallowest.normal);
  return shallowest;
}

Interval clip(const Box& box, Vec2 start, Vec2 direction, float segment_length) {
  Interval inside{0.0F, segment_length};
  const auto keep_within = [&](Vec2 axis, float half) {
    const float offset = dot(start - box.centre, axis);
    const float rate = dot(direction, axis);
    if (std::abs(rate) < 1e-6F) {
      inside = std::abs(offset) > half ? Interval{} : inside;
      return;
    }
    const float first = (-half - offset) / rate;
    const float second = (half - offset) / rate;
    inside = {max(inside.from, min(first, second)), min(inside.to, max(first, second))};
  };
  keep_within(right_of(box.forward), box.half_width);
  if (!inside.empty()) {
    keep_within(box.forward, box.half_length);
  }
  return inside.empty() ? Interval{} : inside;
}

}  // namespace lockstep
