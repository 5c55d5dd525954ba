#include "core/ai/traffic/spawner.h"

#include <algorithm>

#include "core/ai/traffic/lanes/lane_change.h"
#include "core/base/disc.h"
#include "core/base/trig.h"

namespace lockstep::traffic {
namespace {

constexpr int spawn_tries_per_car = 8;
/// Keeps the spawner's streams apart from those keyed by an entity's id.
constexpr std::uint64_t spawner_key = ~std::uint64_t{0};

/// Copies a mix into weights by vehicle class. Its fields are named after the classes.
template <class Mix, class Weights>
void read_mix(const Mix& mix, Weights& weights) {
  const auto& classes = names_of<VehicleClass>;
  for_each_field(mix, [&](std::string_view name, float weight) {
    weights.at(std::find(classes.begin(), classes.end(), name) - classes.begin()) = weight;
  });
}

/// Returns a part of no length for each spawn point that has a lane in reach.
std::vector<TrackSegment> parts_at_points(const World& world, float reach) {
  std::vector<TrackSegment> parts;
  for (const LevelSpawnPoint& point : world.level.spawn_points) {
    if (point.role != SpawnRole::traffic) {
      continue;
    }
    if (const std::optional<TrackPosition> lane =
            world.nearest_lane(point.at, direction_of(from_degrees(point.heading)), reach)) {
      parts.push_back({lane->track, world.tracks[lane->track].line.at(lane->along)});
    }
  }
  return parts;
}

/// Returns the parts of lanes on which cars may spawn: those in the spawn areas, if there are any.
std::vector<TrackSegment> parts_of_lanes(const World& world) {
  std::vector<TrackSegment> parts;
  // `wanted` is measured from the start of the segment.
  const auto add = [&](const TrackSegment& segment, Interval wanted) {
    const Track& lane = world.tracks[segment.track];
    const LinePoint& start = segment.start;
    const float from = max(max(wanted.from, 0.0F), lane.stretch.from - start.along);
    const float to = min(min(wanted.to, segment.length), lane.stretch.to - start.along);
    if (from < to && !lane.is_turn && lane.open.car &&
        world.plan.roads[lane.road].kind != RoadKind::dirt) {
      parts.push_back({segment.track,
                       {start.at + start.direction * from, start.direction, start.along + from},
                       to - from});
    }
  };
  bool has_areas = false;
  for (const LevelSpawnArea& area : world.level.spawn_areas) {
    if (area.role == SpawnRole::traffic) {
      has_areas = true;
      const Disc circle{area.at, area.radius};
      world.track_index.query(bounds_of(circle), [&](const TrackSegment& segment) {
        add(segment, clip(circle, segment.start.at, segment.start.direction));
      });
    }
  }
  if (has_areas) {
    return parts;
  }
  for (const Track& lane : world.tracks.lanes()) {
    for_each_segment(world.tracks, world.tracks.id_of(lane),
                     [&](const TrackSegment& segment, const Bounds& /*bounds*/) {
                       add(segment, {0.0F, segment.length});
                     });
  }
  return parts;
}

/// Returns the speed of a car that appears out of sight: no more than the slowest driver's, and
/// such that it can stop gently for whatever is ahead on its lane.
float rolling_speed(TrackPosition axle, const VehicleSpec& spec, const TrafficContext& context) {
  const Tuning& tuning = context.tuning;
  const Track& lane = context.tracks[axle.track];
  float end = lane.stretch.to;
  context.occupancy.others_on(axle.track, {}, [&](const Occupant& other) {
    end = other.along.to > axle.along ? min(end, other.along.from) : end;
  });
  context.people.on(axle.track, [&](const Character& /*body*/, Interval along) {
    end = along.to > axle.along ? min(end, along.from) : end;
  });
  const float room = max(end - axle.along - spec.length - tuning.drive.min_gap, 0.0F);
  const float cruise = min(tuning.traffic.slowest_share * lane.limit, spec.top_speed);
  return std::sqrt(min(min(square(cruise), tuning.drive.bend_brake * room),
                       tuning.drive.bend_accel * min(lane.tightest, square(cruise))));
}

}  // namespace

Spawner::Spawner(const World& world, const TrafficSetup& setup, const PopulationTuning& tuning,
                 const RoadTuning& roads)
    : world_(world),
      tuning_(tuning),
      roads_(roads),
      everywhere_(setup.everywhere),
      has_points_(std::ranges::count(world.level.spawn_points, SpawnRole::traffic,
                                     &LevelSpawnPoint::role) > 0),
      sites_(has_points_ ? parts_at_points(world, tuning.point_reach) : parts_of_lanes(world)) {
  if (setup.classes.empty()) {
    read_mix(tuning.mix, town_mix_);
    read_mix(tuning.rural_mix, rural_mix_);
  }
  for (const VehicleClass type : setup.classes) {
    rural_mix_[index_of(type)] = town_mix_[index_of(type)] += 1.0F;
  }
}

std::vector<CarSpawn> Spawner::draw(std::size_t count, const TickContext& tick,
                                    const TrafficContext& context) const {
  std::vector<CarSpawn> cars;
  for (std::size_t index = 0; index < count; ++index) {
    const Random draws = context.random.keyed(spawner_key).keyed(context.now + index);
    if (const std::optional<CarSpawn> car = draw_one(draws, tick, context)) {
      const Box body = context.sim.box_of(car->class_, car->place);
      context.occupancy.add_obstacle(body, car->place.y, body.forward * car->place.speed,
                                     {.id = context.sim.state().clock.next_id});
      cars.push_back(*car);
    }
  }
  return cars;
}

std::optional<CarSpawn> Spawner::draw_one(Random draws, const TickContext& tick,
                                          const TrafficContext& context) const {
  const std::span<const Vec2> watchers = tick.watchers;
  for (int tries = 0; tries < spawn_tries_per_car && (everywhere_ || !watchers.empty()); ++tries) {
    Random random = draws.keyed(static_cast<std::uint64_t>(tries));
    const std::size_t watcher = random.below(watchers.size());
    const std::optional<SpawnSite> site =
        everywhere_ ? sites_.anywhere(random)
                    : sites_.near(watchers[watcher], tuning_.spawn_max, random);
    if (site &&
        is_wanted_at(world_.tracks[site->centre.track].line.at(site->centre.along).at, watchers)) {
      const std::optional<CarSpawn> car = fit(*site, context);
      if (car && may_appear(*car, tick, context.sim)) {
        return car;
      }
    }
  }
  return std::nullopt;
}

bool Spawner::may_appear(const CarSpawn& car, const TickContext& tick, const Sim& sim) const {
  const Box body = sim.box_of(car.class_, car.place);
  bool crowded = false;
  sim.vehicles_near(bounds_around(body.centre, tuning_.spawn_clear), [&](const Vehicle& other) {
    crowded = crowded || within(other.position, body.centre, tuning_.spawn_clear);
  });
  sim.on_foot_near(bounds_of(body).grown(tuning_.foot_clear), [&](const Character& other) {
    crowded = crowded || touch(body, Disc{other.foot->position, tuning_.foot_clear});
  });
  return !crowded && sim.check(car.class_, car.place, {}) == Refusal::none &&
         is_wanted_at(body.centre, tick.watchers) &&
         (has_points_ || !is_in_plain_view(sim, tick, car.place.feet(), body.half_length));
}

bool Spawner::is_wanted_at(Vec2 centre, std::span<const Vec2> watchers) const {
  const float away = nearest_distance(watchers, centre);
  return (has_points_ || away >= tuning_.spawn_min) && (everywhere_ || away <= tuning_.spawn_max);
}

std::optional<CarSpawn> Spawner::fit(SpawnSite site, const TrafficContext& context) const {
  TrackPosition& centre = site.centre;
  const Track& lane = world_.tracks[centre.track];
  const bool rural = world_.plan.roads[lane.road].kind == RoadKind::country;
  const std::size_t drawn = site.random.weighted(rural ? rural_mix_ : town_mix_);
  if (drawn == town_mix_.size()) {
    return std::nullopt;
  }
  const auto type = static_cast<VehicleClass>(drawn);
  const VehicleSpec& spec = context.sim.spec(type);
  if (has_points_) {
    // A point at the very end of its lane, as at a car park's exit, must still spawn cars.
    const float half = 0.5F * spec.length + 2.0F * context.tuning.drive.stop_short;
    centre.along = clamp(centre.along, lane.stretch.from + half, lane.stretch.to - half);
  }
  std::optional<CarSpawn> spawn = fit_at(type, centre, context);
  if (!spawn) {
    return std::nullopt;
  }
  spawn->random = site.random;
  const bool rolls = !has_points_ && lane.limit >= from_kmh(roads_.fast_limit);
  spawn->place.speed = rolls ? rolling_speed(spawn->axle, spec, context) : 0.0F;
  return spawn;
}

std::optional<CarSpawn> Spawner::fit_at(VehicleClass type, TrackPosition centre,
                                        const TrafficContext& context) const {
  const Track& lane = world_.tracks[centre.track];
  const VehicleSpec& spec = context.sim.spec(type);
  const Interval body{centre.along - 0.5F * spec.length, centre.along + 0.5F * spec.length};
  if (!lane.open[size_of(spec, roads_)] || body.from < lane.stretch.from ||
      body.to > lane.stretch.to - context.tuning.drive.stop_short ||
      !is_clear(centre.track, {body.from, body.to + context.tuning.drive.min_gap}, {}, context)) {
    return std::nullopt;
  }
  const LinePoint axle = lane.line.at(centre.along - 0.5F * spec.wheelbase);
  const Placement place{axle.at + axle.direction * (0.5F * spec.wheelbase),
                        lane.height_at(centre.along), heading_of(axle.direction)};
  if (context.sim.check(type, place, {}) != Refusal::none) {
    return std::nullopt;
  }
  return CarSpawn{type, {centre.track, axle.along}, place};
}

}  // namespace lockstep::traffic
