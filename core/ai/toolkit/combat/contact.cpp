#include "core/ai/toolkit/combat/contact.h"

#include "core/ai/toolkit/navigation/avoidance.h"

namespace lockstep {
namespace {

constexpr float shove_gap = 0.08F;   // m between two bodies
constexpr float shove_brake = 0.5F;  // share of its acceleration that it plans to brake with

}  // namespace

Input without_shoving(Input input, const Sim& sim, const Character& body) {
  const BodySpec& spec = sim.spec(body.species);
  const float full = input.run ? spec.run : spec.walk;
  const Vec2 wanted = stick_of(input) * full;
  if (wanted == Vec2{} || body.foot->feat) {  // an ability uses the stick in its own way
    return input;
  }
  const float brake = shove_brake * sim.tuning().foot.accel;
  const float reach = square(full) / (2.0F * brake) + 3.0F * spec.radius;
  const Neighbours neighbours = neighbours_of(sim, body, reach);
  Vec2 velocity = wanted;
  // The nearest comes last, so that dodging another cannot turn the body into it.
  for (std::size_t index = neighbours.size(); index-- > 0;) {
    const Neighbour& other = neighbours[index];
    const Vec2 offset = other.position - body.foot->position;
    const Vec2 toward = normalized(offset);
    const float room = spec.radius + other.radius + shove_gap;
    const float gap = max(length(offset) - room, 0.0F);
    const float allowed = min(std::sqrt(2.0F * brake * gap), 0.5F * gap / tick_seconds) +
                          max(dot(other.velocity, toward), 0.0F);
    if (length(offset) < room - 0.5F * shove_gap && dot(velocity, toward) > allowed) {
      velocity = toward * allowed;  // it is being wedged in, as along a wall: no more sliding
    } else if (std::abs(cross(normalized(velocity), offset)) < room) {
      velocity -= toward * max(dot(velocity, toward) - allowed, 0.0F);
    }
  }
  if (velocity != wanted) {
    input.throttle = to_axis(velocity.z / full);
    input.steer = to_axis(velocity.x / full);
  }
  return input;
}

}  // namespace lockstep
