#include "core/ai/toolkit/avoidance.h"

#include "core/base/trig.h"

namespace lockstep {
namespace {

/// Degrees off the wanted direction, in the order of their cost; the right comes first.
constexpr std::array<float, 7> dodge_angles{0.0F, 10.0F, 22.0F, 38.0F, 60.0F, 90.0F, 130.0F};
constexpr std::array<float, 3> dodge_paces{1.0F, 0.6F, 0.2F};
constexpr float standing_speed = 0.1F;  // m/s

/// One body's choice among its neighbours.
struct Dodge {
  const Sim& sim;
  const Character& body;
  const AvoidTuning& tuning;
  Neighbours neighbours;

  /// What the soonest collision at that velocity costs.
  [[nodiscard]] float danger(Vec2 velocity) const {
    const float own_radius = max(sim.disc_of(body).radius, tuning.radius);
    float soonest = tuning.horizon;
    for (const Neighbour& other : neighbours) {
      const Vec2 offset = other.position - body.foot->position;
      const bool shares = !within(other.velocity, {}, standing_speed);
      const Vec2 closing =
          other.velocity - (shares ? velocity * 2.0F - body.foot->velocity : velocity);
      if (dot(offset, closing) < 0.0F) {
        soonest = min(soonest, time_to_collision(offset, closing,
                                                 own_radius + max(other.radius, tuning.radius)));
      }
    }
    return soonest < tuning.horizon ? tuning.collision_cost / (soonest + tick_seconds) : 0.0F;
  }

  [[nodiscard]] bool meets_wall(Vec2 velocity) const {
    const Point3 from = body.foot->feet().raised(sim.tuning().foot.step);
    return sim.world().walls.trace(from, {from.at + velocity * tuning.wall_horizon, from.y}) < 1.0F;
  }

  [[nodiscard]] Vec2 cheapest(Vec2 wanted) const {
    Vec2 best = wanted;
    float least = danger(wanted);
    if (least == 0.0F) {
      return wanted;
    }
    const Vec2 going = body.foot->velocity;
    const float per_swerve = tuning.swerve_cost / (2.0F * length(wanted));
    least += per_swerve * distance(wanted, going);
    for (const float degrees : dodge_angles) {
      const float turn_cost = degrees / 180.0F;
      if (turn_cost >= least) {
        break;
      }
      const Vec2 turn = direction_of(from_degrees(degrees));
      for (const float side : {1.0F, -1.0F}) {
        for (const float pace : dodge_paces) {
          const Vec2 velocity = (wanted * turn.z + right_of(wanted) * (side * turn.x)) * pace;
          float cost = turn_cost + tuning.slowing_cost * (1.0F - pace) +
                       per_swerve * distance(velocity, going);
          // Rounding must not decide a tie, or two who meet would both go the same way.
          cost += side < 0.0F ? 0.001F : 0.0F;
          cost += cost < least ? danger(velocity) : 0.0F;
          if (cost < least && !meets_wall(velocity)) {
            least = cost;
            best = velocity;
          }
        }
      }
    }
    return best;
  }
};

}  // namespace

float time_to_collision(Vec2 offset, Vec2 velocity, float reach) {
  const float clear = length_squared(offset) - square(reach);
  const float closing = -dot(offset, velocity);
  if (clear <= 0.0F) {
    return 0.0F;
  }
  const float spare = square(closing) - length_squared(velocity) * clear;
  return closing > 0.0F && spare > 0.0F ? clear / (closing + std::sqrt(spare)) : endless;
}

Neighbours neighbours_of(const Sim& sim, const Character& body, float reach, EntityId ignored) {
  const Vec2 at = body.foot->position;
  const float height = sim.spec(body.species).height;
  Neighbours nearest;
  const auto apart = [&](std::size_t index) {
    return length_squared(nearest[index].position - at);
  };
  sim.afoot_near(bounds_around(at, reach), [&](const Character& other) {
    const float own_apart = length_squared(other.foot->position - at);
    const bool full = nearest.size() == Neighbours::max_size();
    if (own_apart >= (full ? apart(nearest.size() - 1) : square(reach)) || other.id == body.id ||
        other.id == ignored || !other.is_up() || std::abs(other.foot->y - body.foot->y) >= height) {
      return;
    }
    nearest.truncate(Neighbours::max_size() - 1);
    nearest.push_back({other.foot->position, other.foot->velocity, sim.disc_of(other).radius});
    for (std::size_t index = nearest.size() - 1; index > 0 && apart(index - 1) > own_apart;
         --index) {
      std::swap(nearest[index - 1], nearest[index]);
    }
  });
  return nearest;
}

Vec2 avoid(const Sim& sim, const Character& body, Vec2 wanted, const AvoidTuning& tuning,
           EntityId ignored) {
  const float speed = length(wanted);
  if (speed < standing_speed) {
    return wanted;
  }
  const float reach = speed * tuning.horizon + tuning.elbow_room;
  const Dodge dodge{sim, body, tuning, neighbours_of(sim, body, reach, ignored)};
  const Vec2 push = separation(body.foot->position, dodge.neighbours, tuning.elbow_room);
  return approach({}, dodge.cheapest(wanted) + push * tuning.push, speed);
}

}  // namespace lockstep
