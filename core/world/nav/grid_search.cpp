#include "core/world/nav/grid_search.h"

#include "core/world/nav/grid_lines.h"

namespace lockstep {
namespace {

constexpr float avoided_cost = 100.0F;
constexpr float car_heuristic_weight = 0.9F;
constexpr float max_estimate = 2e9F;
constexpr SearchCost near_an_end = 2 * diagonal_step_cost;

SearchCost cost_between(NavAddress a, NavAddress b) {
  return octile_cost(a.column - b.column, a.row - b.row);
}

template <class Visit>
void for_each_link(NavAddress from, const NavNode& node, float cost_factor, Visit&& visit) {
  for (std::size_t direction = 0; direction < node.links.size(); ++direction) {
    if (node.links[direction] != NavNode::closed) {
      visit(from.moved(grid_steps[direction], node.links[direction]).node(),
            static_cast<SearchCost>(static_cast<float>(step_cost(direction)) * cost_factor));
    }
  }
}

struct PathGraph {
  NavGrid& grid;
  const NavTuning& tuning;
  const GridQuery& query;
  NavAddress start;
  NavAddress goal;

  [[nodiscard]] bool is_goal(SearchNode node) const { return node == goal.node(); }

  /// A car's heuristic is inflated to nearly the off-road cost. At the road cost, an off-road
  /// search would spend its budget on a circle around the start. Its path is therefore good but not
  /// optimal.
  [[nodiscard]] SearchCost estimate(SearchNode node) const {
    const SearchCost octile = cost_between(NavAddress::of(node), goal);
    if (!grid.body().on_wheels) {
      return octile;
    }
    const float priced =
        static_cast<float>(octile) * max(car_heuristic_weight * tuning.off_road_cost, 1.0F);
    return static_cast<SearchCost>(min(priced, max_estimate));
  }

  [[nodiscard]] bool out_of_bounds(NavAddress at, const NavNode& node) const {
    return grid.body().on_wheels && node.near_wall && !node.floor.road &&
           cost_between(at, start) > near_an_end && cost_between(at, goal) > near_an_end;
  }

  [[nodiscard]] bool avoided(NavAddress at) const {
    const auto holds = [&](const Disc& disc) {
      return within(grid.centre_of(at), disc.centre, disc.radius);
    };
    return (query.avoid && holds({*query.avoid, query.avoid_radius})) ||
           std::ranges::any_of(query.shunned, holds);
  }

  template <class Visit>
  void for_each_edge(SearchNode from, Visit&& visit) const {
    const NavAddress at = NavAddress::of(from);
    const NavNode node = grid.node_at(at);
    if (!out_of_bounds(at, node)) {
      float cost_factor = node.floor.slope ? tuning.slope_cost.value : 1.0F;
      cost_factor = node.floor.tight ? tuning.squeeze_cost.value : cost_factor;
      cost_factor =
          grid.body().on_wheels && !node.floor.road ? tuning.off_road_cost.value : cost_factor;
      for_each_link(at, node, avoided(at) ? avoided_cost : cost_factor, visit);
    }
  }

  [[nodiscard]] bool straight(Point3 from, Point3 to) const {
    return from.y == 0.0F && to.y == 0.0F &&
           line_is_clear(grid, from.at, to.at, [&](NavAddress at, const NavNode& node) {
             return !out_of_bounds(at, node) && !avoided(at);
           });
  }
};

/// Appends the ends of a path and the cells at which it turns.
void append_turns(NavGrid& grid, std::span<const SearchNode> nodes, std::vector<Point3>& points) {
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Point3 point = grid.point_of(nodes[index]);
    if (index == 0 || index + 1 == nodes.size() ||
        nodes[index] - nodes[index - 1] != nodes[index + 1] - nodes[index] ||
        (point.y == 0.0F) != (grid.point_of(nodes[index + 1]).y == 0.0F)) {
      points.push_back(point);
    }
  }
}

/// String pulling: drops each point whose neighbours can see each other.
void pull_string(const PathGraph& graph, std::vector<Point3>& points) {
  std::size_t kept = 1;
  for (std::size_t index = 1; index < points.size(); ++index) {
    if (index + 1 == points.size() || !graph.straight(points[kept - 1], points[index + 1])) {
      points[kept++] = points[index];
    }
  }
  points.resize(kept);
}

/// Returns whether a body at `place` may go straight to `next`, skipping the cell centre `own`.
bool may_skip(const NavGrid& grid, Point3 place, Point3 own, Point3 next) {
  const bool in_its_cell = grid.cell_at(place.at).node() == grid.cell_at(own.at).node();
  return own.y == 0.0F && next.y == 0.0F ? is_segment_clear(grid, place, next) : in_its_cell;
}

/// A one-way edge along a ladder, or between two stops of a lift.
struct VerticalLink {
  SearchNode from;
  SearchNode to;
};

std::vector<VerticalLink> vertical_links_of(NavGrid& grid) {
  std::vector<VerticalLink> climbs;
  const auto join = [&](Point3 a, Point3 b) {
    const std::optional<SearchNode> one = node_for(grid, a);
    const std::optional<SearchNode> other = node_for(grid, b);
    if (one && other) {
      climbs.insert(climbs.end(), {{*one, *other}, {*other, *one}});
    }
  };
  for (const LevelLadder& ladder : grid.world().level.ladders) {
    join(ladder.foot, ladder.top);
  }
  for (const LevelLift& lift : grid.world().level.lifts) {
    for (std::size_t upper = 1; upper < lift.stops.size(); ++upper) {
      for (std::size_t lower = 0; lower < upper; ++lower) {
        join({lift.at, lift.stops[lower]}, {lift.at, lift.stops[upper]});
      }
    }
  }
  std::sort(climbs.begin(), climbs.end(), [](const VerticalLink& a, const VerticalLink& b) {
    return std::pair(a.from, a.to) < std::pair(b.from, b.to);
  });
  return climbs;
}

struct ReachGraph {
  NavGrid& grid;
  std::span<const VerticalLink> climbs;
  SearchNode goal;

  [[nodiscard]] bool is_goal(SearchNode node) const { return node == goal; }
  [[nodiscard]] SearchCost estimate(SearchNode node) const {
    return cost_between(NavAddress::of(node), NavAddress::of(goal));
  }

  template <class Visit>
  void for_each_edge(SearchNode from, Visit&& visit) const {
    const NavAddress at = NavAddress::of(from);
    for_each_link(at, grid.node_at(at), 1.0F, visit);
    auto climb = std::partition_point(climbs.begin(), climbs.end(),
                                      [&](const VerticalLink& each) { return each.from < from; });
    for (; climb != climbs.end() && climb->from == from; ++climb) {
      visit(climb->to, straight_step_cost + cost_between(at, NavAddress::of(climb->to)));
    }
  }
};

}  // namespace

void find_grid_path(NavGrid& grid, AStar& astar, const NavTuning& tuning, const GridQuery& query,
                    NavPath& path) {
  std::vector<Point3>& points = path.points;
  points.clear();
  path.expansions = 0;
  path.outcome = SearchOutcome::unreachable;
  const std::optional<SearchNode> start = node_for(grid, query.from);
  if (!start) {
    return;
  }
  // If the goal has no floor nearby, aim at a floor that cannot exist: the search then gets as
  // close as it can.
  const std::optional<SearchNode> goal = node_for(grid, query.to);
  const PathGraph graph{
      grid, tuning, query, NavAddress::of(*start),
      goal ? NavAddress::of(*goal) : grid.cell_at(query.to.at).moved({0, 0}, max_floors)};
  if (goal && !grid.body().on_wheels &&
      graph.straight(grid.point_of(*start), grid.point_of(*goal))) {
    path.outcome = SearchOutcome::complete;
    points.insert(points.end(), {grid.point_of(*start), grid.point_of(*goal)});
  } else {
    const SearchResult found = astar.search(graph, *start, tuning.expansions);
    path.outcome = found.outcome;
    path.expansions = found.expansions;
    append_turns(grid, found.path, points);
    pull_string(graph, points);
  }
  if (path.outcome == SearchOutcome::complete && grid.body().on_wheels &&
      !is_segment_clear(grid, points.back(), query.to)) {
    path.outcome = SearchOutcome::unreachable;
  }
  if (path.outcome == SearchOutcome::complete) {
    if (points.size() > 1 && may_skip(grid, query.to, points.back(), points[points.size() - 2])) {
      points.pop_back();
    }
    points.push_back(query.to);
  }
  if (points.size() > 1 && may_skip(grid, query.from, points[0], points[1])) {
    points.erase(points.begin());
  }
}

SearchOutcome check_reachability(NavGrid& grid, Point3 from, Point3 to, std::uint32_t budget) {
  const std::optional<SearchNode> start = node_for(grid, from);
  const std::optional<SearchNode> goal = node_for(grid, to);
  if (!start || !goal) {
    return SearchOutcome::unreachable;
  }
  const std::vector<VerticalLink> climbs = vertical_links_of(grid);
  AStar astar(2 * budget + 1);
  // The ground is unbounded, so only a search that starts on an island can run out of nodes.
  const SearchOutcome back = astar.search(ReachGraph{grid, climbs, *start}, *goal, budget).outcome;
  return back != SearchOutcome::partial
             ? back
             : astar.search(ReachGraph{grid, climbs, *goal}, *start, budget).outcome;
}

}  // namespace lockstep
