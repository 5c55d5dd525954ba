#pragma once

// The graph that paths are searched over: a nav grid, and for people the waypoints that lead
// through what its cells are too coarse for.

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/world/nav/nav_grid.h"

namespace lockstep {

/// A straight walk, or a climb, of which at least one end is a waypoint.
struct WaypointLink {
  SearchNode to = no_node;
  float length = 0.0F;  ///< m
  bool is_climb = false;
};

/// A nav grid with its waypoints. A waypoint's node has the address of its cell, with a floor that
/// no cell has. Waypoints and links are found on first use and kept in a bounded cache, which never
/// affects a result.
class NavGraph {
 public:
  NavGraph(const World& world, const NavBody& body) : grid(world, body) {}

  static bool is_waypoint(SearchNode node) { return NavAddress::of(node).floor > max_floors; }

  Point3 point_of(SearchNode node);

  /// Returns the node at which a body at `place` enters the graph: the nearest that it can walk to.
  std::optional<SearchNode> node_for(Point3 place);

  /// Returns a waypoint's links, or a cell's links to waypoints. Valid until the next call.
  std::span<const WaypointLink> links_of(SearchNode node);

  /// Returns whether a cell can have links to waypoints.
  [[nodiscard]] bool may_link(const NavNode& cell) const {
    return grid.body().squeeze && (cell.near_wall || !grid.world().climbs.empty());
  }

  /// Returns whether a body, which may be touching a wall, can walk straight to a point.
  [[nodiscard]] bool can_step_to(Point3 from, Point3 to) const;

  /// Builds an area up front, so that the first search there does not stall a tick.
  void warm(const Bounds& area);

  NavGrid grid;

 private:
  /// Returns the waypoints of the square block of cells that holds `cell`.
  const std::vector<Point3>& block_of(NavAddress cell);

  /// Calls `visit(node, point)` for each waypoint within that many cells of a cell, on each axis.
  template <class Visit>
  void for_each_waypoint(NavAddress cell, std::int32_t cells, Visit&& visit);

  std::vector<WaypointLink> find_links(SearchNode node);

  std::map<SearchNode, std::vector<Point3>> blocks_;
  std::map<SearchNode, std::vector<WaypointLink>> links_;
};

}  // namespace lockstep
