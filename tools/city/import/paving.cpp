#include "tools/city/import/paving.h"

#include "core/world/roads/sweep.h"
#include "core/world/roads/track_builder.h"
#include "tools/city/import/network.h"

namespace lockstep::osm {
namespace {

constexpr float line_tolerance = 0.05F;  ///< m

struct TrailPoint {
  Vec2 at;
  float y = 0.0F;  ///< m
};

/// Adds the stretches of a trail that are not underground.
void add_trail(const std::vector<TrailPoint>& trail, float half_width,
               std::vector<Paving>& paving) {
  Line stretch;
  for (const TrailPoint& step : trail) {
    const bool in_the_open = step.y + headroom > 0.0F;
    if (in_the_open) {
      stretch.push_back(step.at);
    }
    if (!stretch.empty() && (!in_the_open || &step == &trail.back())) {
      paving.push_back({simplified(std::exchange(stretch, {}), line_tolerance), half_width});
    }
  }
}

void add_track(const Track& track, std::vector<Paving>& paving) {
  std::vector<TrailPoint> trail;
  for (int metre = 0; metre <= static_cast<int>(track.length()) + 1; ++metre) {
    const float along = min(static_cast<float>(metre), track.length());
    trail.push_back({track.line.at(along).at, track.height_at(along)});
  }
  add_trail(trail, 0.5F * lane_width, paving);
}

/// In a bend a car's nose swings wide of the track, and its rear cuts inside.
void add_sweep(const Sweep& sweep, std::vector<Paving>& paving) {
  for (const float toward_nose : {-0.8F, 0.0F, 0.8F}) {
    std::vector<TrailPoint> trail;
    float half_width = 0.0F;
    for (const SweptPose& pose : sweep.poses) {
      const Box& body = pose.body;
      trail.push_back({body.centre + body.forward * (toward_nose * body.half_length), pose.y});
      half_width = body.half_width;
    }
    add_trail(trail, half_width, paving);
  }
}

}  // namespace

std::vector<Paving> paving_of(const Level& level) {
  const RoadTuning tuning;
  const Tracks tracks = build_tracks(plan_roads(level, tuning), tuning);
  std::vector<Paving> paving;
  for (const Track& track : tracks.all) {
    add_track(track, paving);
    if (const Sweep sweep = sweep_along(tracks, tracks.id_of(track), VehicleSize::car, tuning);
        sweep.followed) {
      add_sweep(sweep, paving);
    }
  }
  return paving;
}

}  // namespace lockstep::osm
