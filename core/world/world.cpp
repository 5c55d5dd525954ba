#include "core/world/world.h"

#include <algorithm>

#include "core/world/fixtures/barriers.h"
#include "core/world/fixtures/furniture.h"
#include "core/world/level/grid_level.h"
#include "core/world/level/level_limits.h"
#include "core/world/roads/clearance.h"
#include "core/world/roads/conflicts.h"
#include "core/world/roads/priority.h"
#include "core/world/roads/track_builder.h"
#include "core/world/town/town_level.h"

namespace lockstep {

World::World(const Level& authored, const RoadTuning& roads, const SignalTuning& lights,
             const PavementTuning& pavements)
    : level(expand_town(expand_grid(authored))),
      road_tuning(roads),
      walls(level.buildings, level.structures),
      plan(plan_roads(level, roads)),
      tracks(build_tracks(plan, roads)) {
  check_turn_density(tracks);
  const AlikeJunctions alike(tracks, roads);
  const std::vector<Sweep> sweeps = enforce_clearance(tracks, walls, alike, roads);
  find_conflicts(tracks, sweeps, alike);
  assign_priority(tracks, plan, roads);
  track_index = TrackIndex(tracks, [](const Track& /*track*/) { return true; });
  crossings = place_crossings(tracks, {plan, walls, track_index, sweeps}, roads, pavements);
  signals = Signals(level.lights, plan, tracks, lights, roads.car.length);
  raised_index = TrackIndex(tracks, [](const Track& track) { return track.leaves_the_ground(); });
  add_fixtures(pavements);
  climbs = find_climbs(*this);
}

void World::add_fixtures(const PavementTuning& pavements) {
  std::vector<Bounds> extents;
  for (const LevelGround& ground : level.grounds) {
    if (ground.kind == GroundKind::water) {
      waters_.push_back(ground.outline);
      Bounds& extent = extents.emplace_back();
      for (const Vec2 corner : ground.outline) {
        extent.include(corner);
      }
    }
  }
  water_index_ = StaticGrid(std::move(extents));
  is_near_fixtures.assign(tracks.all.size(), false);
  if (level.spots.empty() && waters_.empty() && raised_index.empty()) {
    return;
  }
  std::vector<Bounds> areas = parapet_areas(*this);
  std::ranges::transform(level.spots, std::back_inserter(areas),
                         [&](const LevelSpot& spot) { return furniture_area(spot, *this); });
  const StaticGrid area_index(std::move(areas));
  for (std::size_t index = 0; index < tracks.all.size(); ++index) {
    const Bounds reached =
        tracks.all[index].bounds.grown(sweep_reach(road_tuning) + pavements.swing);
    is_near_fixtures[index] = area_index.any_in(reached);
  }
  off_road = Carriageways::find_off_road_poses(*this, is_near_fixtures);
  const Carriageways traffic(*this, pavements.swing, off_road);
  add_parapets(*this, traffic, parapets);
  std::vector<Solid> fixtures = parapets;
  std::vector<LevelSpot> solid_spots = add_furniture(*this, traffic, fixtures);
  if (level.town) {  // its generator cannot know where the buses will swing
    level.spots = std::move(solid_spots);
  }
  add_banks(*this, fixtures);
  walls = Walls(level.buildings, level.structures, fixtures);
}

bool World::is_in_water(Point3 place) const {
  bool inside = false;
  if (std::abs(place.y) <= level_with) {
    water_index_.query({place.at, place.at}, [&](std::uint32_t index) {
      inside = inside || inside_outline(waters_[index], place.at);
    });
  }
  return inside && lowest_deck_at(place.at) > place.y + level_with;
}

bool World::has_water_in(const Bounds& area) const { return water_index_.any_in(area); }

float World::lowest_deck_at(Vec2 place) const {
  float lowest = float_max;
  const auto consider = [&](float y) { lowest = y >= -level_with ? min(lowest, y) : lowest; };
  track_index.query(bounds_around(place, deck_half_width), [&](const TrackSegment& segment) {
    if (const LinePoint foot = segment.nearest(place); within(foot.at, place, deck_half_width)) {
      consider(tracks[segment.track].height_at(foot.along));
    }
  });
  walls.for_each_at(place, [&](Interval solid) { consider(solid.to); });
  return lowest;
}

float World::search_surface(Vec2 place, float y, float step) const {
  const float surface = max(road_or_ground_at(place, y, step), walls.top_at(place, y + step));
  // A body that has left a tunnel under a building stays down until there is room to come up.
  const bool comes_up = surface > y + step;
  return comes_up && walls.enclose(place, {surface + step, surface + headroom}) ? y : surface;
}

float World::road_or_ground_at(Vec2 place, float y, float step) const {
  const Bounds area = bounds_around(place, deck_half_width);
  bool only_ground = true;
  raised_index.query(area, [&](const TrackSegment& /*piece*/) { only_ground = false; });
  if (only_ground) {
    return 0.0F;
  }
  std::optional<float> underfoot;
  float nearest = square(deck_half_width);
  float below = y >= -step ? 0.0F : -float_max;
  track_index.query(area, [&](const TrackSegment& segment) {
    const LinePoint foot = segment.nearest(place);
    const float apart = length_squared(foot.at - place);
    const float height = tracks[segment.track].height_at(foot.along);
    if (std::abs(height - y) <= step && apart < nearest) {
      nearest = apart;
      underfoot = height;
    } else if (height < y && apart < square(deck_half_width)) {
      below = max(below, height);
    }
  });
  // Tunnels have no walls: a body that leaves one sideways comes up to the ground.
  return underfoot.value_or(below == -float_max ? 0.0F : below);
}

std::optional<TrackPosition> World::nearest_lane(Vec2 place, Vec2 direction, float reach) const {
  std::optional<TrackPosition> nearest;
  float best_distance = square(reach);
  track_index.query(bounds_around(place, reach), [&](const TrackSegment& segment) {
    const Track& track = tracks[segment.track];
    const LinePoint foot = segment.nearest(place);
    if (!track.is_turn && track.open.car &&
        dot(foot.direction, direction) >= 0.5F * length(direction) &&
        length_squared(foot.at - place) < best_distance) {
      best_distance = length_squared(foot.at - place);
      nearest = {segment.track, foot.along};
    }
  });
  return nearest;
}

std::optional<TrackPosition> World::lane_serving(Vec2 stop, float reach) const {
  std::optional<TrackPosition> nearest;
  float best_distance = reach;
  const float kerb = kerb_side(plan.drive_on);
  track_index.query(bounds_around(stop, reach), [&](const TrackSegment& segment) {
    const Track& lane = tracks[segment.track];
    if (lane.is_turn || lane.from_kerb != 0) {
      return;
    }
    const LinePoint foot = segment.nearest(stop);
    // Maps put some stops on the carriageway. Those belong to the lane that they are in.
    const float outward = kerb * cross(foot.direction, stop - foot.at);
    if (outward > -0.5F * plan.roads[lane.road].lane_width &&
        distance(foot.at, stop) < best_distance) {
      best_distance = distance(foot.at, stop);
      nearest = {segment.track, foot.along};
    }
  });
  return nearest;
}

}  // namespace lockstep
