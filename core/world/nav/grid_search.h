#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/world/nav/nav_grid.h"
#include "core/world/nav/nav_tuning.h"

namespace lockstep {

/// A way from one place to another.
struct NavPath {
  SearchOutcome outcome = SearchOutcome::unreachable;
  /// After the start, up to the goal; or, short of that, up to the nearest place that was found.
  std::vector<Point3> points;
  std::uint32_t expansions = 0;  ///< that it took
};

struct GridQuery {
  Point3 from;
  Point3 to;
  std::optional<Vec2> avoid;      ///< a spot that is passed only where there is no other way
  float avoid_radius = 0.0F;      ///< m
  std::span<const Disc> shunned;  ///< the same goes for these
};

/// Searches a grid within the tuning's budget. Stretches over flat ground are pulled straight;
/// slopes and floors keep to their cells. A car prefers roads and keeps off the cells by a wall.
void find_grid_path(NavGrid& grid, AStar& astar, const NavTuning& tuning, const GridQuery& query,
                    NavPath& path);

/// Whether two places are joined at all, with ladders and lifts. `partial` says that it is still
/// open after `budget` expansions from either end. This allocates: it is for checks, not for ticks.
SearchOutcome check_reachability(NavGrid& grid, Point3 from, Point3 to, std::uint32_t budget);

}  // namespace lockstep
