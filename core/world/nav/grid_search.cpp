#include "core/world/nav/grid_search.h"

#include "core/world/nav/path_graph.h"

namespace lockstep {
namespace {

constexpr float rejoin_within = 40.0F;  // m
constexpr float ramp_reach = 120.0F;    // m from a goal

/// Returns the ramp link that a car's path takes between two nodes, if they are no neighbours.
std::optional<RampLink> ramp_link_between(NavGrid& grid, SearchNode from, SearchNode to) {
  if (!grid.body().on_wheels ||
      PathGraph::cost_between(NavAddress::of(from), NavAddress::of(to)) <= diagonal_step_cost) {
    return std::nullopt;
  }
  const std::vector<RampLink> links = find_ramp_links(grid, grid.point_of(from));
  return *std::ranges::find(links, to, &RampLink::to);
}

/// Appends the ends of a path, its waypoints, its ramp links, and the cells at which it turns.
void append_turns(NavGraph& graph, std::span<const SearchNode> nodes, std::vector<Point3>& points) {
  bool ends_a_link = false;  // the link's exit then stands for the cell
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Point3 point = graph.point_of(nodes[index]);
    const std::optional<RampLink> link =
        index + 1 < nodes.size() ? ramp_link_between(graph.grid, nodes[index], nodes[index + 1])
                                 : std::nullopt;
    if (link) {
      points.insert(points.end(), {link->entry, link->exit});
    } else if (!ends_a_link &&
               (index == 0 || index + 1 == nodes.size() || NavGraph::is_waypoint(nodes[index]) ||
                nodes[index] - nodes[index - 1] != nodes[index + 1] - nodes[index] ||
                (point.y == 0.0F) != (graph.point_of(nodes[index + 1]).y == 0.0F))) {
      points.push_back(point);
    }
    ends_a_link = link.has_value();
  }
}

/// Returns whether a body at `place` may go straight to `next`, skipping the node `own`.
bool may_skip(NavGraph& graph, Point3 place, SearchNode own, Point3 next) {
  if (NavGraph::is_waypoint(own)) {
    return graph.can_step_to(place, next);
  }
  const Point3 centre = graph.point_of(own);
  const bool in_its_cell =
      graph.grid.cell_at(place.at).node() == NavAddress::of(own).moved({0, 0}).node();
  return centre.y == 0.0F && next.y == 0.0F ? is_segment_clear(graph.grid, place, next)
                                            : in_its_cell;
}

/// Drops the first points of a path, up to the last one that a body at `place` can walk straight
/// to.
void rejoin(const NavGraph& graph, Point3 place, std::vector<Point3>& points) {
  std::size_t first = 0;
  for (std::size_t index = 0;
       index < points.size() && within(points[index].at, place.at, rejoin_within); ++index) {
    first = graph.can_step_to(place, points[index]) ? index : first;
  }
  points.erase(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(first));
}

/// Returns the drivable ramps near a raised goal, or none if none of them ends at its height.
std::vector<Solid> ramps_toward(const NavGrid& grid, Point3 goal) {
  std::vector<Solid> ramps;
  bool leads_there = false;
  if (grid.body().on_wheels && goal.y > grid.body().step) {
    grid.world().walls.for_each_solid(bounds_around(goal.at, ramp_reach), [&](const Solid& solid) {
      if (solid.grade > 0.0F && solid.grade <= grid.body().max_grade) {
        ramps.push_back(solid);
        const float top = solid.top + solid.grade * solid.box.half_length;
        leads_there = leads_there || std::abs(top - goal.y) <= grid.body().step;
      }
    });
  }
  return leads_there ? ramps : std::vector<Solid>{};
}

}  // namespace

/// If the goal has no node, the graph aims at a floor that cannot exist: the search then gets as
/// close as it can.
PathGraph GridSearch::graph_toward(SearchNode start, std::optional<SearchNode> goal) const {
  return {
      graph_,
      tuning_,
      query_,
      NavAddress::of(start),
      goal ? NavAddress::of(*goal) : graph_.grid.cell_at(query_.to.at).moved({0, 0}, max_floors),
      ramps_};
}

/// String pulling: drops each point whose neighbours can see each other.
void GridSearch::pull_string(std::vector<Point3>& points) const {
  const PathGraph graph = graph_toward(*start_, goal_);
  std::size_t kept = 1;
  for (std::size_t index = 1; index < points.size(); ++index) {
    if (index + 1 == points.size() || !graph.straight(points[kept - 1], points[index + 1])) {
      points[kept++] = points[index];
    }
  }
  points.resize(kept);
}

GridSearch::GridSearch(NavGraph& graph, const NavTuning& tuning, const GridQuery& query)
    : graph_(graph),
      tuning_(tuning),
      query_(query),
      start_(graph.node_for(query.from)),
      goal_(start_ ? graph.node_for(query.to) : std::nullopt),
      ramps_(ramps_toward(graph.grid, query.to)) {}

void GridSearch::start(AStar& astar, std::uint32_t budget, NavPath& path) {
  path.points.clear();
  path.expansions = 0;
  path.outcome = SearchOutcome::unreachable;
  if (!start_) {
    return;
  }
  const PathGraph graph = graph_toward(*start_, goal_);
  if (goal_ && !graph_.grid.body().on_wheels &&
      graph.straight(graph_.point_of(*start_), graph_.point_of(*goal_))) {
    path.outcome = SearchOutcome::complete;
    return finish(query_.from, path, std::array{*start_, *goal_});
  }
  const SearchResult found = astar.search(graph, *start_, budget);
  path.outcome = found.outcome;
  path.expansions = found.expansions;
  finish(query_.from, path, found.path);
}

void GridSearch::resume(AStar& astar, std::uint32_t budget, Point3 from, NavPath& path) {
  const SearchResult found = astar.resume(graph_toward(*start_, goal_), budget);
  path.outcome = found.outcome;
  path.expansions = found.expansions;
  finish(from, path, found.path);
  rejoin(graph_, from, path.points);
}

SearchResult GridSearch::search_back(AStar& astar, std::uint32_t budget) {
  return astar.search(graph_toward(*goal_, start_), *goal_, budget);
}

void GridSearch::finish(Point3 from, NavPath& path, std::span<const SearchNode> nodes) {
  std::vector<Point3>& points = path.points;
  points.clear();
  append_turns(graph_, nodes, points);
  pull_string(points);
  if (path.outcome == SearchOutcome::complete && graph_.grid.body().on_wheels &&
      !is_segment_clear(graph_.grid, points.back(), query_.to)) {
    path.outcome = SearchOutcome::unreachable;
  }
  if (path.outcome == SearchOutcome::complete) {
    if (points.size() > 1 && may_skip(graph_, query_.to, nodes.back(), points[points.size() - 2])) {
      points.pop_back();
    }
    points.push_back(query_.to);
  }
  if (points.size() > 1 && may_skip(graph_, from, nodes.front(), points[1])) {
    points.erase(points.begin());
  }
}

SearchOutcome check_reachability(NavGraph& graph, const NavTuning& tuning, Point3 from, Point3 to,
                                 std::uint32_t budget) {
  GridSearch search(graph, tuning, {from, to});
  if (!search.has_goal()) {
    return SearchOutcome::unreachable;
  }
  AStar astar(2 * budget + 1);
  NavPath path;
  path.outcome = search.search_back(astar, budget).outcome;
  if (path.outcome == SearchOutcome::partial) {
    search.start(astar, budget, path);
  }
  return path.outcome;
}

}  // namespace lockstep
