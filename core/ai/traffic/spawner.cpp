#include "core/ai/traffic/spawner.h"

#include <algorithm>

#include "core/ai/traffic/passing.h"
#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr int tries_a_tick = 8;

/// A mix's weights by class: its fields are named for the classes.
template <class Mix, class Weights>
void read_mix(const Mix& mix, Weights& weights) {
  const auto& classes = names_of<VehicleClass>;
  for_each_field(mix, [&](std::string_view name, float weight) {
    weights.at(std::find(classes.begin(), classes.end(), name) - classes.begin()) = weight;
  });
}

/// m of a lane on which cars may appear.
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
  float total = 0.0F;
  for (const Track& lane : world.tracks.lanes()) {
    total += spawn_length(lane, world);
    lane_ends_.push_back(total);
  }
}

std::optional<Newcomer> Spawner::draw(std::span<const Vec2> watchers,
                                      const Surroundings& around) const {
  for (int tries = 0; tries < tries_a_tick && (everywhere_ || !watchers.empty()); ++tries) {
    const std::optional<TrackPlace> centre =
        everywhere_ ? anywhere(around.random)
                    : near(watchers[around.random.below(watchers.size())], around.random);
    if (!centre) {
      continue;
    }
    const float away =
        nearest_distance(watchers, world_.tracks[centre->track].line.at(centre->along).at);
    if (away >= tuning_.spawn_min && (everywhere_ || away <= tuning_.spawn_max)) {
      if (std::optional<Newcomer> newcomer = fit(*centre, around)) {
        return newcomer;
      }
    }
  }
  return std::nullopt;
}

std::optional<TrackPlace> Spawner::anywhere(Random& random) const {
  const float drawn = lane_ends_.empty() ? 0.0F : random.share() * lane_ends_.back();
  const auto end = std::upper_bound(lane_ends_.begin(), lane_ends_.end(), drawn);
  if (end == lane_ends_.end()) {
    return std::nullopt;
  }
  const auto lane = static_cast<TrackId>(end - lane_ends_.begin());
  return TrackPlace{lane, world_.tracks[lane].stretch.to - (*end - drawn)};
}

std::optional<TrackPlace> Spawner::near(Vec2 watcher, Random& random) const {
  // One pass over the lanes in reach, each taking over in proportion to its length there.
  const Box reach{watcher, {0.0F, 1.0F}, tuning_.spawn_max, tuning_.spawn_max};
  std::optional<TrackPlace> drawn;
  float total = 0.0F;
  world_.track_index.query(bounds_of(reach), [&](const TrackPiece& piece) {
    const Interval part =
        spawn_length(world_.tracks[piece.track], world_) > 0.0F ? piece.inside(reach) : Interval{};
    if (!part.empty()) {
      total += part.to - part.from;
      if (const float along = part.from + random.share() * total; along <= part.to) {
        drawn = {piece.track, along};
      }
    }
  });
  return drawn;
}

std::optional<Newcomer> Spawner::fit(TrackPlace centre, const Surroundings& around) const {
  const Track& lane = world_.tracks[centre.track];
  const bool rural = world_.plan.roads[lane.road].kind == RoadKind::country;
  const std::size_t drawn = around.random.weighted(rural ? rural_mix_ : town_mix_);
  if (drawn == town_mix_.size()) {
    return std::nullopt;
  }
  const auto type = static_cast<VehicleClass>(drawn);
  const VehicleSpec& spec = around.sim.spec(type);
  const Interval body{centre.along - 0.5F * spec.length, centre.along + 0.5F * spec.length};
  if (!lane.open[size_of(spec, roads_)] || body.from < lane.stretch.from ||
      body.to > lane.stretch.to - around.tuning.drive.stop_short ||
      !is_clear(centre.track, {body.from, body.to + around.tuning.drive.min_gap}, {}, around)) {
    return std::nullopt;
  }
  const LinePoint axle = lane.line.at(centre.along - 0.5F * spec.wheelbase);
  const Placement place{axle.at + axle.direction * (0.5F * spec.wheelbase),
                        lane.height_at(centre.along), heading_of(axle.direction)};
  bool crowded = false;
  around.sim.vehicles_near(
      bounds_around(place.position, tuning_.spawn_clear), [&](const Vehicle& other) {
        crowded = crowded || within(other.position, place.position, tuning_.spawn_clear);
      });
  if (crowded || around.sim.check(type, place, {}) != Refusal::none) {
    return std::nullopt;
  }
  return Newcomer{type, {centre.track, axle.along}, place};
}

float nearest_distance(std::span<const Vec2> watchers, Vec2 place) {
  float nearest = endless;
  for (const Vec2 watcher : watchers) {
    nearest = min(nearest, distance(watcher, place));
  }
  return nearest;
}

}  // namespace lockstep
