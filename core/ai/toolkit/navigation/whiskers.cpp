#include "core/ai/toolkit/navigation/whiskers.h"

#include "core/base/trig.h"

namespace lockstep {
namespace {

struct Whisker {
  Vec2 direction;
  float free = 0.0F;  ///< m before it meets something
  Vec2 met;           ///< the centre of that obstacle
};

Vec2 turned_by(Vec2 direction, float angle) {
  const Vec2 turn = direction_of(angle);
  return direction * turn.z + right_of(direction) * turn.x;
}

void shorten(Whisker& whisker, Interval inside, Vec2 from, Vec2 centre) {
  // A ray that starts inside an obstacle's margin and points away from its centre is not blocked.
  const bool leaving = inside.from <= 0.0F && dot(centre - from, whisker.direction) <= 0.0F;
  if (!inside.empty() && inside.to > 0.0F && inside.from < whisker.free && !leaving) {
    whisker = {whisker.direction, max(inside.from, 0.0F), centre};
  }
}

void cast_at_bodies(std::span<Whisker> whiskers, const Character& body, const WhiskerQuery& query,
                    float reach, const Sim& sim) {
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
      for (Whisker& whisker : whiskers) {
        shorten(whisker, clip(box, own.centre, whisker.direction, reach), own.centre, box.centre);
      }
    }
  });
  if (!query.people_too) {
    return;
  }
  sim.on_foot_near(area, [&](const Character& other) {
    if (other.id != ignored && other.id != body.id && other.is_up() && level_with(other.foot->y)) {
      const Disc disc{other.foot->position, sim.disc_of(other).radius + own.radius};
      for (Whisker& whisker : whiskers) {
        shorten(whisker, clip(disc, own.centre, whisker.direction), own.centre, disc.centre);
      }
    }
  });
}

}  // namespace

float distance_to_wall(const Character& body, Vec2 direction, float reach, const Sim& sim) {
  const float step = sim.tuning().foot.step;
  const Point3 from = body.foot->feet().raised(step);
  return reach * sim.world().walls.trace_movement(from, {from.at + direction * reach, from.y});
}

Vec2 steer_by_whiskers(std::int8_t& side, const Character& body, const WhiskerQuery& query,
                       const NavContext& nav) {
  const WalkTuning& tuning = nav.tuning.walk;
  const Vec2 at = body.foot->position;
  const float reach =
      min(tuning.ray_length + tuning.ray_time * length(body.foot->velocity), query.reach);
  Whisker ahead{query.direction, reach};
  cast_at_bodies({&ahead, 1}, body, query, reach, nav.sim);
  if (query.walls_too) {
    const float free = distance_to_wall(body, ahead.direction, reach, nav.sim);
    ahead = free < ahead.free ? Whisker{ahead.direction, free, at} : ahead;
  }
  if (ahead.free >= reach) {
    side = 0;
    return query.direction;
  }
  const float spread = from_degrees(tuning.ray_angle);
  if (side == 0) {
    std::array<Whisker, 2> sides{{{turned_by(query.direction, -spread), reach},
                                  {turned_by(query.direction, spread), reach}}};
    cast_at_bodies(sides, body, query, reach, nav.sim);
    const auto room = [&](const Whisker& whisker) {
      return min(whisker.free, distance_to_wall(body, whisker.direction, reach, nav.sim));
    };
    const float freer = room(sides[1]) - room(sides[0]);
    const float lean =
        std::abs(freer) > 0.1F * reach ? freer : cross(ahead.met - at, ahead.direction);
    side = lean < 0.0F ? -1 : 1;
  }
  // The nearer the obstacle, the sharper the turn: from a side ray's angle up to 90 degrees.
  const float nearness = min(1.5F * (1.0F - ahead.free / reach), 1.0F);
  return turned_by(query.direction, sign(side) * lerp(spread, 0.5F * pi, nearness));
}

}  // namespace lockstep
