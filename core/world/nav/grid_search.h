#pragma once

// Pathfinding and reachability on a nav grid.

#include <optional>
#include <span>
#include <vector>

#include "core/world/nav/nav_graph.h"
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
  bool climbs = true;             ///< whether the body can take ladders and lifts
};

struct PathGraph;

/// One search of a graph, which may be spread over several calls. A person's path leads through
/// narrow gaps, and over ladders and lifts if the query allows. A car prefers roads and avoids the
/// cells beside a wall. The search's progress is held in `astar`.
class GridSearch {
 public:
  GridSearch(NavGraph& graph, const NavTuning& tuning, const GridQuery& query);

  /// Begins the search, and expands at most `budget` nodes. The path is string-pulled over flat
  /// ground, and follows the nodes elsewhere.
  void start(AStar& astar, std::uint32_t budget, NavPath& path);

  /// Continues the search that `astar` holds, for a body that has since moved to `from`.
  void resume(AStar& astar, std::uint32_t budget, Point3 from, NavPath& path);

  /// Returns whether there is a node to stand on at the goal.
  [[nodiscard]] bool has_goal() const { return goal_.has_value(); }

  /// Searches back from the goal, which must have a node. It finds `unreachable` quickly if the
  /// goal is on a roof or in a closed yard, where the search from the start would never run out of
  /// nodes.
  SearchResult search_back(AStar& astar, std::uint32_t budget);

 private:
  [[nodiscard]] PathGraph graph_toward(SearchNode start, std::optional<SearchNode> goal) const;
  void pull_string(std::vector<Point3>& points) const;
  void finish(Point3 from, NavPath& path, std::span<const SearchNode> nodes);

  NavGraph& graph_;
  const NavTuning& tuning_;
  GridQuery query_;
  std::optional<SearchNode> start_;
  std::optional<SearchNode> goal_;
  std::vector<Solid> ramps_;  ///< those that a car may need to reach the goal
};

/// Returns whether two places are connected at all. `partial` means undecided after `budget`
/// expansions from each end. It allocates, so use it in checks and not every tick.
SearchOutcome check_reachability(NavGraph& graph, const NavTuning& tuning, Point3 from, Point3 to,
                                 std::uint32_t budget);

}  // namespace lockstep
