#pragma once

#include <algorithm>

#include "core/world/nav/grid_lines.h"
#include "core/world/nav/grid_search.h"
#include "core/world/nav/ramp_links.h"

namespace lockstep {

/// A nav graph as one query sees it: what each step costs, and how far the goal may be.
struct PathGraph {
  static constexpr float avoided_cost = 100.0F;
  static constexpr float car_heuristic_weight = 0.9F;
  static constexpr float max_estimate = 2e9F;
  static constexpr float edge_cost = 2.0F;  // of a cell at the edge of a ramp or a deck, to a car
  static constexpr SearchCost near_an_end = 2 * diagonal_step_cost;

  NavGraph& graph;
  const NavTuning& tuning;
  const GridQuery& query;
  NavAddress start;
  NavAddress goal;
  std::span<const Solid> ramps;
  NavGrid& grid = graph.grid;

  static SearchCost cost_between(NavAddress a, NavAddress b) {
    return octile_cost(a.column - b.column, a.row - b.row);
  }

  [[nodiscard]] bool is_goal(SearchNode node) const { return node == goal.node(); }

  /// Returns the least cost to the goal over a ramp that leads up from a node below it, if any
  /// does. Without this, a search would spend its budget on the ground under the deck.
  [[nodiscard]] std::optional<SearchCost> cost_by_ramp(SearchNode node) const {
    std::optional<SearchCost> least;
    const float y = ramps.empty() ? query.to.y : grid.point_of(node).y;
    for (const Solid& ramp : ramps) {
      const Vec2 foot = from_local(ramp.box, {0.0F, -ramp.box.half_length});
      const Vec2 head = from_local(ramp.box, {0.0F, ramp.box.half_length});
      if (y + grid.body().step < min(query.to.y, ramp.top_near(head)) &&
          y + grid.body().step >= ramp.base) {
        const NavAddress entry = y > ramp.base ? NavAddress::of(node) : grid.cell_at(foot);
        const SearchCost cost = cost_between(NavAddress::of(node), entry) +
                                cost_between(entry, grid.cell_at(head)) +
                                cost_between(grid.cell_at(head), goal);
        least = std::min(cost, least.value_or(cost));
      }
    }
    return least;
  }

  /// A car's heuristic is inflated to nearly the off-road cost. At the road cost, an off-road
  /// search would spend its budget on a circle around the start. Its path is therefore good but not
  /// optimal.
  [[nodiscard]] SearchCost estimate(SearchNode node) const {
    const SearchCost octile = cost_between(NavAddress::of(node), goal);
    if (!grid.body().on_wheels) {
      return octile;
    }
    const float priced = static_cast<float>(cost_by_ramp(node).value_or(octile)) *
                         max(car_heuristic_weight * tuning.off_road_cost, 1.0F);
    return static_cast<SearchCost>(min(priced, max_estimate));
  }

  [[nodiscard]] bool out_of_bounds(NavAddress at, const NavNode& node) const {
    return grid.body().on_wheels && node.near_wall && !node.floor.road && !node.floor.by_a_ramp &&
           node.floor.y == 0.0F && cost_between(at, start) > near_an_end &&
           cost_between(at, goal) > near_an_end;
  }

  [[nodiscard]] bool avoided(NavAddress at) const {
    const auto holds = [&](const Disc& disc) {
      return within(grid.centre_of(at), disc.centre, disc.radius);
    };
    return (query.avoid && holds({*query.avoid, query.avoid_radius})) ||
           std::ranges::any_of(query.shunned, holds);
  }

  [[nodiscard]] bool avoided(SearchNode from, SearchNode to) const {
    const auto crosses = [&](const Disc& disc) {
      return touch(box_along(graph.point_of(from).at, graph.point_of(to).at, 0.0F), disc)
          .has_value();
    };
    return (query.avoid && crosses({*query.avoid, query.avoid_radius})) ||
           std::ranges::any_of(query.shunned, crosses);
  }

  [[nodiscard]] float cost_factor_of(const NavNode& node) const {
    if (grid.body().on_wheels) {
      const bool at_an_edge = node.near_wall && (node.floor.by_a_ramp || node.floor.y != 0.0F);
      return node.floor.road ? 1.0F : tuning.off_road_cost * (at_an_edge ? edge_cost : 1.0F);
    }
    const float even = node.floor.slope ? tuning.slope_cost.value : 1.0F;
    return node.floor.tight ? tuning.squeeze_cost.value : even;
  }

  template <class Visit>
  void for_each_waypoint_edge(SearchNode from, Visit& visit) const {
    const float per_metre = static_cast<float>(straight_step_cost) / grid.cell();
    // Small cells have their own way through a gap, which waypoints must not undercut.
    const float gap_cost =
        grid.cell() <= max_tight_cell_size ? tuning.squeeze_cost : tuning.gap_cost;
    for (const WaypointLink& link : graph.links_of(from)) {
      if (query.climbs || !link.is_climb) {
        const float walking = avoided(from, link.to) ? avoided_cost : gap_cost;
        const float factor = link.is_climb ? tuning.climb_cost.value : walking;
        visit(link.to, 1 + static_cast<SearchCost>(link.length * per_metre * factor));
      }
    }
  }

  template <class Visit>
  void for_each_edge(SearchNode from, Visit&& visit) const {
    if (NavGraph::is_waypoint(from)) {
      return for_each_waypoint_edge(from, visit);
    }
    const NavAddress at = NavAddress::of(from);
    const NavNode node = grid.node_at(at);
    if (out_of_bounds(at, node)) {
      return;
    }
    const float factor = avoided(at) ? avoided_cost : cost_factor_of(node);
    for (std::size_t direction = 0; direction < node.links.size(); ++direction) {
      if (node.links[direction] != NavNode::closed) {
        visit(at.moved(grid_steps[direction], node.links[direction]).node(),
              static_cast<SearchCost>(static_cast<float>(step_cost(direction)) * factor));
      }
    }
    if (graph.may_link(node)) {
      for_each_waypoint_edge(from, visit);
    }
    if (node.floor.by_a_ramp) {
      const float per_metre = static_cast<float>(straight_step_cost) / grid.cell();
      for (const RampLink& link : find_ramp_links(grid, grid.point_of(from))) {
        const float length = distance(grid.point_of(from), grid.point_of(link.to));
        const float price = avoided(from, link.to) ? avoided_cost : tuning.off_road_cost.value;
        visit(link.to, 1 + static_cast<SearchCost>(length * per_metre * price));
      }
    }
  }

  [[nodiscard]] bool straight(Point3 from, Point3 to) const {
    return from.y == 0.0F && to.y == 0.0F &&
           line_is_clear(grid, from.at, to.at, [&](NavAddress at, const NavNode& node) {
             return !out_of_bounds(at, node) && !avoided(at) && !node.floor.by_a_ramp;
           });
  }
};

}  // namespace lockstep
