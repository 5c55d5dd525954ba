#pragma once

// Pathfinding and reachability on a nav grid.

#include <optional>
#include <span>
#include <vector>

#include "core/world/nav/nav_grid.h"
#include "core/world/nav/nav_tuning.h"

namespace lockstep {

/// The result of a path search.
struct NavPath {
  SearchOutcome outcome = SearchOutcome::unreachable;
  /// The waypoints after the start, up to the goal or else to the nearest point that was found.
  std::vector<Point3> points;
  std::uint32_t expansions = 0;  ///< spent by the search

  /// Returns its length in metres, for one who starts at `from`.
  [[nodiscard]] float length_from(Vec2 from) const {
    float total = 0.0F;
    for (const Point3& point : points) {
      total += distance(from, point.at);
      from = point.at;
    }
    return total;
  }
};

struct GridQuery {
  Point3 from;
  Point3 to;
  std::optional<Vec2> avoid;      ///< a spot to pass only if there is no other path
  float avoid_radius = 0.0F;      ///< m
  std::span<const Disc> shunned;  ///< more areas to avoid likewise
};

/// Searches a grid within the tuning's budget. The path is string-pulled over flat ground, and
/// follows the cells on slopes and floors. A car prefers roads and avoids the cells beside a wall.
void find_grid_path(NavGrid& grid, AStar& astar, const NavTuning& tuning, const GridQuery& query,
                    NavPath& path);

/// Returns whether two places are connected at all, counting ladders and lifts. `partial` means
/// undecided after `budget` expansions from each end. It allocates, so use it in checks and not
/// every tick.
SearchOutcome check_reachability(NavGrid& grid, Point3 from, Point3 to, std::uint32_t budget);

}  // namespace lockstep
