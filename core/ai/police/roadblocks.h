#pragma once

// Roadblocks: police cars parked across the road ahead of a player, with an officer behind each.

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Sets up a roadblock for each player that is due one. Its cars are units, and end as units do.
void update_roadblocks(const PoliceContext& context);

/// Returns whether a stretch of road cannot be closed now: it is in a safe zone, is closed already,
/// or has a police car on it or coming too fast to stop.
bool is_road_taken(const Disc& stretch, const PoliceContext& context);

/// The cut across a road at a place on one of its lanes.
struct RoadSection {
  RoadSection(const World& world, TrackPosition site) {
    const Track& lane = world.tracks[site.track];
    const Road& road = world.plan.roads[lane.road];
    const LinePoint point = lane.line.at(site.along);
    middle = {road.centre.nearest(point.at).at, lane.height_at(site.along)};
    direction = point.direction;
    half_width = road.half_width();
  }

  Point3 middle;
  Vec2 direction;           ///< of that lane
  float half_width = 0.0F;  ///< m
};

}  // namespace lockstep::police
