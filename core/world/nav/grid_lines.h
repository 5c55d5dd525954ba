#pragma once

// Straight-line tests on a nav grid, and snapping positions to its nodes.

#include <optional>

#include "core/world/nav/nav_grid.h"

namespace lockstep {

/// Returns whether the line stays on flat, free ground and `admits(address, node)` holds for every
/// cell on it.
template <class Admits>
bool line_is_clear(NavGrid& grid, Vec2 from, Vec2 to, Admits&& admits) {
  NavAddress at = grid.cell_at(from);
  const NavAddress end = grid.cell_at(to);
  std::optional<NavAddress> ground;
  grid.for_each_floor(at, [&](NavAddress address, const NavFloor& floor) {
    ground = floor.is_open_ground() ? address : ground;
  });
  if (!ground) {
    return false;
  }
  at = *ground;
  const Vec2 way = to - from;
  const Vec2 to_corner = Vec2{sign(way.x), sign(way.z)} * (0.5F * grid.cell());
  for (;;) {
    const NavNode node = grid.node_at(at);
    if (!node.floor.is_open_ground() || !admits(at, node)) {
      return false;
    }
    if (at.column == end.column && at.row == end.row) {
      return true;
    }
    // The line leaves the cell through the side that it reaches first.
    const Vec2 corner = grid.centre_of(at) + to_corner - from;
    const bool sideways =
        at.row == end.row ||
        (at.column != end.column && std::abs(corner.x * way.z) < std::abs(corner.z * way.x));
    const std::size_t east_or_west = way.x < 0.0F ? 3 : 1;
    const std::size_t north_or_south = way.z < 0.0F ? 2 : 0;
    const std::size_t side = sideways ? east_or_west : north_or_south;
    if (node.links[side] == NavNode::closed) {
      return false;
    }
    at = at.moved(grid_steps[side], node.links[side]);
  }
}

bool line_is_clear(NavGrid& grid, Vec2 from, Vec2 to);

/// Tests a short segment against the level's exact shapes. Use it beside walls, where the grid is
/// too coarse.
bool is_segment_clear(const NavGrid& grid, Point3 from, Point3 to);

/// Returns the nearest floor within `reach` at about that height for which `fits(point)` holds.
template <class Fits>
std::optional<SearchNode> nearest_node(NavGrid& grid, Point3 place, float reach, Fits&& fits) {
  const NavAddress middle = grid.cell_at(place.at);
  std::optional<SearchNode> nearest;
  float best_distance = reach;
  const auto consider = [&](NavAddress address, const NavFloor& floor) {
    const Point3 point{grid.centre_of(address), floor.y};
    const float rise = floor.slope ? grid.cell() : 2.0F * grid.body().step;
    if (std::abs(point.y - place.y) <= rise && distance(point, place) < best_distance &&
        fits(point)) {
      best_distance = distance(point, place);
      nearest = address.node();
    }
  };
  for (std::int32_t ring = 0; (static_cast<float>(ring) - 0.5F) * grid.cell() < best_distance;
       ++ring) {
    for (std::int32_t north = -ring; north <= ring; ++north) {
      const std::int32_t stride = std::abs(north) == ring ? 1 : 2 * ring;
      for (std::int32_t east = -ring; east <= ring; east += stride) {
        grid.for_each_floor(middle.moved({east, north}), consider);
      }
    }
  }
  return nearest;
}

/// Returns the node at which a body at `place` enters the grid: the nearest on its side of any
/// wall.
std::optional<SearchNode> node_for(NavGrid& grid, Point3 place);

}  // namespace lockstep
