#pragma once

#include "core/world/nav/grid_search.h"

namespace lockstep {

struct RoadQuery {
  Point3 from;
  Vec2 forward;  ///< the way that the car faces
  Point3 to;
};

/// Searches the lanes from those near the start, at a price for turning round, to those near the
/// goal. The points are lane centres, from abreast of the start, and then the goal. It is
/// `unreachable` when either end is off the roads, or all ways end in dead ends.
void find_road_path(const World& world, AStar& astar, const NavTuning& tuning,
                    const RoadQuery& query, NavPath& path);

}  // namespace lockstep
