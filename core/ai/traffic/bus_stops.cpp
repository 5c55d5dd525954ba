#include "core/ai/traffic/bus_stops.h"

#include <algorithm>
#include <utility>

namespace lockstep {
namespace {

std::optional<TrackPlace> lane_serving(Vec2 stop, const World& world, float reach) {
  std::optional<TrackPlace> nearest;
  float least = reach;
  world.track_index.query(bounds_around(stop, reach), [&](const TrackPiece& piece) {
    const Track& lane = world.tracks[piece.track];
    if (lane.is_turn || lane.from_kerb != 0) {
      return;
    }
    const LinePoint foot = piece.nearest(stop);
    // Maps put some stops on the carriageway. Those belong to the lane that they are in.
    const float outward = kerb_side(world) * cross(foot.direction, stop - foot.at);
    if (outward > -0.5F * world.plan.roads[lane.road].lane_width &&
        distance(foot.at, stop) < least) {
      least = distance(foot.at, stop);
      nearest = {piece.track, foot.along};
    }
  });
  return nearest;
}

}  // namespace

BusStops::BusStops(const World& world, float reach) {
  for (const LevelBusStop& stop : world.level.bus_stops) {
    if (const std::optional<TrackPlace> place = lane_serving(stop.at, world, reach)) {
      places_.push_back(*place);
    }
  }
  std::sort(places_.begin(), places_.end(), [](const TrackPlace& a, const TrackPlace& b) {
    return std::pair(a.track, a.along) < std::pair(b.track, b.along);
  });
}

std::span<const TrackPlace> BusStops::on(TrackId lane) const {
  const auto first = std::partition_point(
      places_.begin(), places_.end(), [&](const TrackPlace& each) { return each.track < lane; });
  return {first, std::partition_point(first, places_.end(),
                                      [&](const TrackPlace& each) { return each.track == lane; })};
}

}  // namespace lockstep
