#include "tools/city/import/widening.h"

#include <algorithm>

#include "core/world/level/level_limits.h"
#include "core/world/roads/clearance.h"
#include "core/world/roads/track_builder.h"

namespace lockstep::osm {
namespace {

constexpr float widening_step = 0.5F;  ///< m a lane
constexpr int max_widening_steps = 2;

struct LaneSurvey {
  std::size_t closed = 0;
  std::set<std::size_t> tight_roads;
};

LaneSurvey survey_lanes(const Level& level, const LinkGrid& grid) {
  const RoadTuning tuning;
  const RoadPlan plan = plan_roads(level, tuning);
  Tracks tracks = build_tracks(plan, tuning);
  check_turn_density(tracks);
  enforce_clearance(tracks, Walls(level.buildings, level.structures),
                    AlikeJunctions(tracks, tuning), tuning);
  LaneSurvey survey;
  for (const Track& lane : tracks.lanes()) {
    survey.closed += lane.open.car ? 0 : 1;
    if (!lane.open.car && lane.closure == Closure::overlap) {
      const Polyline& centre = plan.roads[lane.road].centre;
      for (const LinkPoint& foot : grid.near(centre.at(0.5F * centre.length()).at, 1.5F)) {
        survey.tight_roads.insert(foot.link);
      }
    }
  }
  return survey;
}

}  // namespace

void widen_tight_roads(Level& level, const Links& links, Repaired& repaired) {
  const LinkGrid grid(links);
  LaneSurvey survey = survey_lanes(level, grid);
  std::size_t fewest_closed = survey.closed;
  Level trial = level;
  for (int step = 0; step < max_widening_steps && !survey.tight_roads.empty(); ++step) {
    for (const std::size_t road : survey.tight_roads) {
      trial.roads[road].lane_width += widening_step;
    }
    survey = survey_lanes(trial, grid);
    if (survey.closed < fewest_closed) {
      fewest_closed = survey.closed;
      level.roads = trial.roads;
    }
  }
  repaired.roads_widened = static_cast<std::uint32_t>(std::ranges::count_if(
      level.roads, [](const LevelRoad& road) { return road.lane_width > lane_width; }));
}

}  // namespace lockstep::osm
