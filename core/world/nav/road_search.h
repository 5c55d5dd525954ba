#pragma once

// Route finding over the lane graph, for drivers that are not traffic.

#include "core/world/nav/grid_search.h"

namespace lockstep {

struct RoadQuery {
  Point3 from;
  Vec2 forward;  ///< the direction in which the car faces
  Point3 to;
  std::span<const Disc> shunned{};  ///< areas to pass only if there is no other route
};

/// Searches from the lanes near the start, with a penalty for turning round, to the lanes near the
/// goal. The path follows lane centres from beside the start, and ends with the goal. It is
/// `unreachable` if either end is off the roads, or if every route runs into a dead end.
void find_road_path(const World& world, AStar& astar, const NavTuning& tuning,
                    const RoadQuery& query, NavPath& path);

}  // namespace lockstep
