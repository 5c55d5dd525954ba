#include "core/ai/traffic/spawner.h"

#include <algorithm>

#include "core/ai/traffic/driver/lane_change.h"
#include "core/base/disc.h"
#include "core/base/trig.h"

namespace lockstep::traffic {
namespace {

constexpr int spawn_tries_per_tick = 8;

/// Copies a mix into weights by vehicle class. Its fields are named after the classes.
template <class Mix, class Weights>
void read_mix(const Mix& mix, Weights& weights) {
  const auto& classes = names_of<VehicleClass>;
  for_each_field(mix, [&](std::string_view name, float weight) {
    weights.at(std::find(classes.begin(), classes.end(), name) - classes.begin()) = weight;
  });
}

/// Returns the metres of a lane on which cars may spawn.
float spawn_length(const Track& lane, const World& world) {
  const bool wanted =
      !lane.is_turn && lane.open.car && world.plan.roads[lane.road].kind != RoadKind::dirt;
  return wanted ? max(lane.stretch.to - lane.stretch.from, 0.0F) : 0.0F;
}

}  // namespace

Spawner::Spawner(const World& world, const TrafficSetup& setup, const PopulationTuning& tuning,
                 const RoadTuning& roads)
    : world_(world), tuning_(tuning), roads_(roads), everywhere_(setup.everywhere) {
  if (setup.classes.empty()) {
    read_mix(tuning.mix, town_mix_);
    read_mix(tuning.rural_mix, rural_mix_);
  }
  for (const VehicleClass type : setup.classes) {
    rural_mix_[index_of(type)] = town_mix_[index_of(type)] += 1.0F;
  }
  const Level& level = world.level;
  bool has_points = false;
  for (const LevelSpawnPoint& point : level.spawn_points) {
    if (point.role == SpawnRole::traffic) {
      has_points = true;
      if (const std::optional<TrackPosition> lane = world.nearest_lane(
              point.at, direction_of(from_degrees(point.heading)), tuning.point_reach)) {
        points_.push_back(*lane);
      }
    }
  }
  if (has_points) {
    return;
  }
  add_areas();
  for (const Track& lane : world.tracks.lanes()) {
    if (!has_areas_) {
      add_stretch(world.tracks.id_of(lane), lane.stretch);
    }
  }
}

void Spawner::add_stretch(TrackId lane, Interval along) {
  const Track& track = world_.tracks[lane];
  const float to = min(along.to, track.stretch.to);
  const float length = to - max(along.from, track.stretch.from);
  if (length > 0.0F && spawn_length(track, world_) > 0.0F) {
    stretches_.push_back(
        {{lane, to}, length + (stretches_.empty() ? 0.0F : stretches_.back().summed)});
  }
}

void Spawner::add_areas() {
  for (const LevelSpawnArea& area : world_.level.spawn_areas) {
    if (area.role != SpawnRole::traffic) {
      continue;
    }
    has_areas_ = true;
    const Disc circle{area.at, area.radius};
    world_.track_index.query(bounds_of(circle), [&](const TrackSegment& segment) {
      if (const Interval part = clip(circle, segment.start.at, segment.start.direction);
          !part.empty()) {
        add_stretch(segment.track, {segment.start.along + max(part.from, 0.0F),
                                    segment.start.along + min(part.to, segment.length)});
      }
    });
  }
}

std::optional<CarSpawn> Spawner::draw(std::span<const Vec2> watchers,
                                      const TrafficContext& context) const {
  for (int tries = 0; tries < spawn_tries_per_tick && (everywhere_ || !watchers.empty()); ++tries) {
    const std::optional<TrackPosition> centre = points_.empty()
                                                    ? out_of_sight(watchers, context.random)
                                                    : at_a_point(watchers, context.random);
    if (std::optional<CarSpawn> spawn = centre ? fit(*centre, context) : std::nullopt) {
      return spawn;
    }
  }
  return std::nullopt;
}

std::optional<TrackPosition> Spawner::at_a_point(std::span<const Vec2> watchers,
                                                 Random& random) const {
  const TrackPosition point = points_[random.below(points_.size())];
  const bool wanted =
      everywhere_ || nearest_distance(watchers, position_of(point)) <= tuning_.spawn_max;
  return wanted ? std::optional(point) : std::nullopt;
}

std::optional<TrackPosition> Spawner::out_of_sight(std::span<const Vec2> watchers,
                                                   Random& random) const {
  const std::optional<TrackPosition> centre =
      everywhere_ || has_areas_ ? anywhere(random)
                                : near(watchers[random.below(watchers.size())], random);
  if (!centre) {
    return std::nullopt;
  }
  const float away = nearest_distance(watchers, position_of(*centre));
  return away >= tuning_.spawn_min && (everywhere_ || away <= tuning_.spawn_max) ? centre
                                                                                 : std::nullopt;
}

std::optional<TrackPosition> Spawner::anywhere(Random& random) const {
  const float drawn = stretches_.empty() ? 0.0F : random.uniform() * stretches_.back().summed;
  const auto found =
      std::partition_point(stretches_.begin(), stretches_.end(),
                           [&](const Stretch& each) { return each.summed <= drawn; });
  if (found == stretches_.end()) {
    return std::nullopt;
  }
  return TrackPosition{found->end.track, found->end.along - (found->summed - drawn)};
}

std::optional<TrackPosition> Spawner::near(Vec2 watcher, Random& random) const {
  // Reservoir sampling: one pass over the lanes in reach, each weighted by its length there.
  const Box reach{watcher, {0.0F, 1.0F}, tuning_.spawn_max, tuning_.spawn_max};
  std::optional<TrackPosition> drawn;
  float total = 0.0F;
  world_.track_index.query(bounds_of(reach), [&](const TrackSegment& segment) {
    const Interval part = spawn_length(world_.tracks[segment.track], world_) > 0.0F
                              ? segment.inside(reach)
                              : Interval{};
    if (!part.empty()) {
      total += part.to - part.from;
      if (const float along = part.from + random.uniform() * total; along <= part.to) {
        drawn = {segment.track, along};
      }
    }
  });
  return drawn;
}

std::optional<CarSpawn> Spawner::fit(TrackPosition centre, const TrafficContext& context) const {
  const Track& lane = world_.tracks[centre.track];
  const bool rural = world_.plan.roads[lane.road].kind == RoadKind::country;
  const std::size_t drawn = context.random.weighted(rural ? rural_mix_ : town_mix_);
  if (drawn == town_mix_.size()) {
    return std::nullopt;
  }
  const auto type = static_cast<VehicleClass>(drawn);
  const VehicleSpec& spec = context.sim.spec(type);
  if (!points_.empty()) {
    // A point at the very end of its lane, as at a car park's exit, must still spawn cars.
    const float half = 0.5F * spec.length + 2.0F * context.tuning.drive.stop_short;
    centre.along = clamp(centre.along, lane.stretch.from + half, lane.stretch.to - half);
  }
  const Interval body{centre.along - 0.5F * spec.length, centre.along + 0.5F * spec.length};
  if (!lane.open[size_of(spec, roads_)] || body.from < lane.stretch.from ||
      body.to > lane.stretch.to - context.tuning.drive.stop_short ||
      !is_clear(centre.track, {body.from, body.to + context.tuning.drive.min_gap}, {}, context)) {
    return std::nullopt;
  }
  const LinePoint axle = lane.line.at(centre.along - 0.5F * spec.wheelbase);
  const Placement place{axle.at + axle.direction * (0.5F * spec.wheelbase),
                        lane.height_at(centre.along), heading_of(axle.direction)};
  bool crowded = false;
  context.sim.vehicles_near(
      bounds_around(place.position, tuning_.spawn_clear), [&](const Vehicle& other) {
        crowded = crowded || within(other.position, place.position, tuning_.spawn_clear);
      });
  const Box box{place.position, axle.direction, 0.5F * spec.length, 0.5F * spec.width};
  context.sim.on_foot_near(bounds_of(box).grown(tuning_.foot_clear), [&](const Character& other) {
    crowded = crowded || touch(box, Disc{other.foot->position, tuning_.foot_clear});
  });
  if (crowded || context.sim.check(type, place, {}) != Refusal::none) {
    return std::nullopt;
  }
  return CarSpawn{type, {centre.track, axle.along}, place};
}

}  // namespace lockstep::traffic
