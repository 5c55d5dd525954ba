#include "core/ai/toolkit/navigation/steering.h"

#include "core/base/trig.h"

namespace lockstep {

Vec2 seek(Vec2 from, Vec2 to) { return from == to ? Vec2{} : normalized(to - from); }

Vec2 arrive(Vec2 from, Vec2 to, float slow_radius, float stop_radius) {
  const float left = distance(from, to);
  if (left <= stop_radius) {
    return {};
  }
  return seek(from, to) * (left < slow_radius ? left / slow_radius : 1.0F);
}

Vec2 flee(Vec2 from, Vec2 threat) { return normalized(from - threat); }

Vec2 orbit(Vec2 from, Vec2 target, float range, float band, bool clockwise) {
  const Vec2 out = flee(from, target);
  const float too_far = clamp((distance(from, target) - range) / band, -1.0F, 1.0F);
  const Vec2 round = clockwise ? right_of(out) : -right_of(out);
  return normalized(round * (1.0F - std::abs(too_far)) - out * too_far);
}

Vec2 separation(Vec2 from, std::span<const Neighbour> neighbours, float radius) {
  Vec2 push;
  for (const Neighbour& other : neighbours) {
    if (length_squared(other.position - from) < square(radius)) {
      push += flee(from, other.position) * (1.0F - distance(from, other.position) / radius);
    }
  }
  return clamp_stick(push);
}

Vec2 wander(float& heading, Random& random, float jitter) {
  heading = wrap_angle(heading + random.between(-jitter, jitter));
  return direction_of(heading);
}

}  // namespace lockstep
