#include "core/ai/toolkit/navigation/whiskers.h"

#include "core/base/trig.h"

namespace lockstep {
namespace {

struct Feeler {
  Vec2 direction;
  float free = 0.0F;  ///< m before it meets something
  Vec2 met;           ///< the centre of that
};

/// Left, ahead and right.
using Feelers = std::array<Feeler, 3>;

Vec2 turned_by(Vec2 direction, float angle) {
  const Vec2 turn = direction_of(angle);
  return direction * turn.z + right_of(direction) * turn.x;
}

void shorten(Feeler& feeler, Interval inside, Vec2 from, Vec2 centre) {
  // From within a margin, a ray that leads away from the middle is on its way out.
  const bool leaving = inside.from <= 0.0F && dot(centre - from, feeler.direction) <= 0.0F;
  if (!inside.empty() && inside.to > 0.0F && inside.from < feeler.free && !leaving) {
    feeler = {feeler.direction, max(inside.from, 0.0F), centre};
  }
}

void feel_bodies(Feelers& feelers, const Character& body, const WhiskerQuery& query, float reach,
                 const Sim& sim) {
  const EntityId ignored = query.ignored;
  const Disc own = sim.disc_of(body);
  const Bounds area = bounds_around(own.centre, reach + own.radius);
  const auto level_with = [&](float y) {
    return std::abs(y - body.foot->y) < sim.spec(body.species).height;
  };
  sim.vehicles_near(area, [&](const Vehicle& car) {
    if (car.id != ignored && level_with(car.y)) {
      // A little less than its radius, or the rays of a body that touches a car would start inside.
      const Box box = sim.box_of(car).grown(0.9F * own.radius);
      for (Feeler& feeler : feelers) {
        shorten(feeler, clip(box, own.centre, feeler.direction, reach), own.centre, box.centre);
      }
    }
  });
  if (!query.people_too) {
    return;
  }
  sim.on_foot_near(area, [&](const Character& other) {
    if (other.id != ignored && other.id != body.id && other.is_up() && level_with(other.foot->y)) {
      const Disc disc{other.foot->position, sim.disc_of(other).radius + own.radius};
      for (Feeler& feeler : feelers) {
        shorten(feeler, clip(disc, own.centre, feeler.direction), own.centre, disc.centre);
      }
    }
  });
}

}  // namespace

float distance_to_wall(const Character& body, Vec2 direction, float reach, const Sim& sim) {
  const float step = sim.tuning().foot.step;
  const Point3 from = body.foot->feet().raised(step);
  return reach * sim.world().walls.trace(from, {from.at + direction * reach, from.y});
}

Vec2 steer_by_whiskers(std::int8_t& side, const Character& body, const WhiskerQuery& query,
                       const NavContext& nav) {
  const WalkTuning& tuning = nav.tuning.walk;
  const Vec2 at = body.foot->position;
  const float reach =
      min(tuning.ray_length + tuning.ray_time * length(body.foot->velocity), query.reach);
  const float spread = from_degrees(tuning.ray_angle);
  Feelers feelers{{{turned_by(query.direction, -spread), reach},
                   {query.direction, reach},
                   {turned_by(query.direction, spread), reach}}};
  feel_bodies(feelers, body, query, reach, nav.sim);
  auto& [left, ahead, right] = feelers;
  if (query.walls_too) {
    const float free = distance_to_wall(body, ahead.direction, reach, nav.sim);
    ahead = free < ahead.free ? Feeler{ahead.direction, free, at} : ahead;
  }
  if (ahead.free >= reach) {
    side = 0;
    return query.direction;
  }
  if (side == 0) {
    const auto room = [&](const Feeler& feeler) {
      return min(feeler.free, distance_to_wall(body, feeler.direction, reach, nav.sim));
    };
    const float freer = room(right) - room(left);
    const float lean =
        std::abs(freer) > 0.1F * reach ? freer : cross(ahead.met - at, ahead.direction);
    side = lean < 0.0F ? -1 : 1;
  }
  // The nearer the obstacle, the more it turns: from a side ray's angle up to square.
  const float nearness = min(1.5F * (1.0F - ahead.free / reach), 1.0F);
  return turned_by(query.direction, sign(side) * lerp(spread, 0.5F * pi, nearness));
}

}  // namespace lockstep
