#include "core/ai/toolkit/navigation/avoidance.h"

#include <bit>

#include "core/base/trig.h"

namespace lockstep {
namespace {

/// Degrees off the wanted direction, in the order of their cost; the right comes first.
constexpr std::array<float, 7> dodge_angles{0.0F, 10.0F, 22.0F, 38.0F, 60.0F, 90.0F, 130.0F};
constexpr std::array<float, 3> dodge_paces{1.0F, 0.6F, 0.2F};
constexpr float standing_speed = 0.1F;  // m/s
constexpr float braking_share = 0.5F;   // of the body's acceleration; the rest is for turning

/// Returns the seconds until a disc at `offset`, with relative velocity `velocity`, comes within
/// `reach`: 0 if it already is, and `float_max` if it never does.
float time_to_collision(Vec2 offset, Vec2 velocity, float reach) {
  const float clear = length_squared(offset) - square(reach);
  const float closing = -dot(offset, velocity);
  if (clear <= 0.0F) {
    return 0.0F;
  }
  const float spare = square(closing) - length_squared(velocity) * clear;
  return min(closing, spare) > 0.0F ? clear / (closing + std::sqrt(spare)) : float_max;
}

/// The per-neighbour terms that every candidate velocity needs.
struct Encounter {
  Vec2 offset;
  Vec2 drift;          ///< its relative velocity if this body stops
  float share = 1.0F;  ///< weight of the candidate velocity: 2 if it dodges too
  float reach = 0.0F;  ///< m between centres
};

/// Scores one body's candidate velocities against its neighbours.
struct Dodge {
  const Sim& sim;
  const Character& body;
  const AvoidTuning& tuning;
  std::span<const Neighbour> neighbours;
  InlineVector<Encounter, Neighbours::max_size()> encounters;

  void collect_encounters() {
    const float own_radius = max(sim.disc_of(body).radius, tuning.radius);
    for (const Neighbour& other : neighbours) {
      const bool dodges = !within(other.velocity, {}, standing_speed);
      encounters.push_back({other.position - body.foot->position,
                            dodges ? other.velocity + body.foot->velocity : other.velocity,
                            dodges ? 2.0F : 1.0F, own_radius + max(other.radius, tuning.radius)});
    }
  }

  /// Returns the cost of the soonest collision at that velocity. It stops early once the cost
  /// reaches `enough`.
  [[nodiscard]] float danger(Vec2 velocity, float enough) const {
    float worst = 0.0F;
    for (const Encounter& each : encounters) {
      const Vec2 closing = each.drift - velocity * each.share;
      const float time = time_to_collision(each.offset, closing, each.reach);
      if (time < tuning.horizon && dot(each.offset, closing) < 0.0F) {
        worst = max(worst, tuning.collision_cost / (time + tick_seconds));
        if (worst >= enough) {
          break;
        }
      }
    }
    return worst;
  }

  [[nodiscard]] bool meets_wall(Vec2 velocity) const {
    const Point3 from = body.foot->feet().raised(sim.tuning().foot.step);
    return sim.world().walls.trace_movement(
               from, {from.at + velocity * tuning.wall_horizon, from.y}) < 1.0F;
  }

  [[nodiscard]] Vec2 cheapest(Vec2 wanted) const {
    Vec2 best = wanted;
    float best_cost = danger(wanted, float_max);
    if (best_cost == 0.0F) {
      return wanted;
    }
    const Vec2 going = body.foot->velocity;
    const float per_swerve = tuning.swerve_cost / (2.0F * length(wanted));
    best_cost += per_swerve * distance(wanted, going);
    for (const float degrees : dodge_angles) {
      const float turn_cost = degrees / 180.0F;
      if (turn_cost >= best_cost) {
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
          cost += cost < best_cost ? danger(velocity, best_cost - cost) : 0.0F;
          if (cost < best_cost && !meets_wall(velocity)) {
            best_cost = cost;
            best = velocity;
          }
        }
      }
    }
    return best;
  }

  /// Limits the approach speed toward each neighbour, so that the body can stop within its half of
  /// the gap. In a dense crowd, neighbours do not keep their velocities.
  [[nodiscard]] Vec2 limit_approach_speed(Vec2 velocity) const {
    const float braking = braking_share * sim.tuning().foot.accel;
    for (std::size_t index = encounters.size(); index-- > 0;) {
      const float apart = length(encounters[index].offset);
      const Vec2 toward = encounters[index].offset * (1.0F / max(apart, 1e-3F));
      const float leaving = max(dot(neighbours[index].velocity, toward), 0.0F);
      const float safe = square(leaving) + braking * max(apart - encounters[index].reach, 0.0F);
      if (const float nearing = max(dot(velocity, toward), 0.0F); square(nearing) > safe) {
        velocity -= toward * (nearing - std::sqrt(safe));
      }
    }
    return velocity;
  }
};

}  // namespace

Neighbours neighbours_of(const Sim& sim, const Character& body, float reach, EntityId ignored) {
  const Vec2 at = body.foot->position;
  const float height = sim.spec(body.species).height;
  // The bits of a non-negative float sort as it does, and the id in the low bits breaks ties.
  constexpr std::uint64_t nobody = ~std::uint64_t{0};
  std::array<std::uint64_t, Neighbours::max_size()> ranks{};
  ranks.fill(nobody);
  sim.on_foot_near(bounds_around(at, reach), [&](const Character& other) {
    const float apart = length_squared(other.foot->position - at);
    std::uint64_t rank =
        std::uint64_t{std::bit_cast<std::uint32_t>(apart)} << 32U | index_of(other.id);
    if (other.id != body.id && other.id != ignored && other.is_up() &&
        std::abs(other.foot->y - body.foot->y) < height) {
      rank = apart < square(reach) ? rank : nobody;
      for (std::uint64_t& kept : ranks) {
        const std::uint64_t nearer = kept < rank ? kept : rank;
        rank ^= kept ^ nearer;  // the other of the two
        kept = nearer;
      }
    }
  });
  Neighbours nearest;
  for (std::size_t index = 0; index < ranks.size() && ranks[index] != nobody; ++index) {
    const Character& other = *sim.character(static_cast<EntityId>(ranks[index] & 0xFFFFFFFFU));
    nearest.push_back({other.foot->position, other.foot->velocity, sim.disc_of(other).radius});
  }
  return nearest;
}

Vec2 avoidance_velocity(const Sim& sim, const Character& body, Vec2 wanted,
                        const AvoidTuning& tuning, EntityId ignored) {
  const float speed = length(wanted);
  if (speed < standing_speed) {
    return wanted;
  }
  const float reach = speed * tuning.horizon + tuning.elbow_room;
  const Neighbours neighbours = neighbours_of(sim, body, reach, ignored);
  Dodge dodge{sim, body, tuning, neighbours};
  dodge.collect_encounters();
  const Vec2 push = separation(body.foot->position, neighbours, tuning.elbow_room);
  return dodge.limit_approach_speed(
      approach({}, dodge.cheapest(wanted) + push * tuning.push, speed));
}

}  // namespace lockstep
