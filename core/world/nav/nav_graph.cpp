#include "core/world/nav/nav_graph.h"

#include "core/world/nav/grid_lines.h"
#include "core/world/nav/waypoints.h"

namespace lockstep {
namespace {

constexpr std::int32_t block_cells = 8;
constexpr std::uint32_t first_waypoint_floor = max_floors + 1;
constexpr std::size_t max_cached_links = 100'000;  // nodes
constexpr auto waypoint_reach = static_cast<std::int32_t>(waypoint_reach_cells);
constexpr float touching_share = 0.7F;  // of the squeeze: less than any body that stands at a wall

NavAddress block_corner(NavAddress cell) {
  return {cell.column - cell.column % block_cells, cell.row - cell.row % block_cells};
}

}  // namespace

const std::vector<Point3>& NavGraph::block_of(NavAddress cell) {
  const NavAddress corner = block_corner(cell);
  const auto [block, is_new] = blocks_.try_emplace(corner.node());
  if (is_new) {
    const Vec2 half{0.5F * grid.cell(), 0.5F * grid.cell()};
    const Bounds area{grid.centre_of(corner) - half,
                      grid.centre_of(corner.moved({block_cells, block_cells})) - half};
    block->second = find_waypoints(grid.world(), grid.body(), area);
  }
  return block->second;
}

template <class Visit>
void NavGraph::for_each_waypoint(NavAddress cell, std::int32_t cells, Visit&& visit) {
  const NavAddress low = block_corner(cell.moved({-cells, -cells}));
  for (std::int32_t row = low.row; row <= cell.row + cells; row += block_cells) {
    for (std::int32_t column = low.column; column <= cell.column + cells; column += block_cells) {
      std::uint32_t floor = first_waypoint_floor;
      for (const Point3& point : block_of({column, row})) {
        // Rounding must not move a waypoint on a block's edge into the next block.
        const NavAddress own = grid.cell_at(point.at);
        const NavAddress address{std::clamp(own.column, column, column + block_cells - 1),
                                 std::clamp(own.row, row, row + block_cells - 1), floor++};
        if (std::abs(address.column - cell.column) <= cells &&
            std::abs(address.row - cell.row) <= cells) {
          visit(address.node(), point);
        }
      }
    }
  }
}

Point3 NavGraph::point_of(SearchNode node) {
  const NavAddress address = NavAddress::of(node);
  return is_waypoint(node) ? block_of(address)[address.floor - first_waypoint_floor]
                           : grid.point_of(node);
}

bool NavGraph::can_step_to(Point3 from, Point3 to) const {
  return can_walk_straight(grid.world(), grid.body(), from, to,
                           touching_share * *grid.body().squeeze);
}

std::optional<SearchNode> NavGraph::node_for(Point3 place) {
  std::optional<SearchNode> nearest = lockstep::node_for(grid, place);
  const NavAddress cell = grid.cell_at(place.at);
  if (!grid.body().squeeze ||
      (nearest && NavAddress::of(*nearest).moved({0, 0}).node() == cell.node())) {
    return nearest;
  }
  // The nearest cell may show through a slit that no body fits through.
  float best_distance = nearest && can_step_to(place, grid.point_of(*nearest))
                            ? distance(place, grid.point_of(*nearest))
                            : float_max;
  for_each_waypoint(cell, waypoint_reach, [&](SearchNode node, Point3 point) {
    if (distance(place, point) < best_distance && can_step_to(place, point)) {
      best_distance = distance(place, point);
      nearest = node;
    }
  });
  return nearest;
}

std::span<const WaypointLink> NavGraph::links_of(SearchNode node) {
  if (links_.size() >= max_cached_links) {
    links_.clear();
    blocks_.clear();
  }
  const auto [links, is_new] = links_.try_emplace(node);
  if (is_new) {
    links->second = find_links(node);
  }
  return links->second;
}

std::vector<WaypointLink> NavGraph::find_links(SearchNode node) {
  const NavAddress cell = NavAddress::of(node);
  const Point3 from = point_of(node);
  const std::int32_t cell_reach = grid.cell() < 1.0F ? 3 : 2;
  std::vector<WaypointLink> links;
  const auto try_link = [&](SearchNode other, Point3 to) {
    if (other != node &&
        can_walk_straight(grid.world(), grid.body(), from, to, *grid.body().squeeze)) {
      links.push_back({other, distance(from, to)});
    }
  };
  for_each_waypoint(cell, is_waypoint(node) ? waypoint_reach : cell_reach, try_link);
  if (!is_waypoint(node)) {
    return links;
  }
  for (std::int32_t north = -cell_reach; north <= cell_reach; ++north) {
    for (std::int32_t east = -cell_reach; east <= cell_reach; ++east) {
      std::uint32_t floors = 0;
      grid.for_each_floor(cell.moved({east, north}),
                          [&](NavAddress, const NavFloor&) { ++floors; });
      for (std::uint32_t floor = 0; floor < floors; ++floor) {
        if (const NavAddress other = cell.moved({east, north}, floor);
            may_link(grid.node_at(other))) {
          try_link(other.node(), grid.point_of(other.node()));
        }
      }
    }
  }
  for (const Climb& climb : grid.world().climbs) {
    if (from == climb.low || from == climb.high) {
      const Point3 to = from == climb.low ? climb.high : climb.low;
      for_each_waypoint(grid.cell_at(to.at), 1, [&](SearchNode other, Point3 point) {
        if (point == to) {
          links.push_back({other, distance(from, to), true});
        }
      });
    }
  }
  return links;
}

void NavGraph::warm(const Bounds& area) {
  grid.warm(area);
  if (!grid.body().squeeze) {
    return;
  }
  const NavAddress middle = grid.cell_at(lerp(area.low, area.high, 0.5F));
  std::vector<SearchNode> waypoints;
  for_each_waypoint(middle, grid.cell_at(area.high).column - middle.column,
                    [&](SearchNode node, Point3 /*point*/) { waypoints.push_back(node); });
  for (const SearchNode node : waypoints) {
    links_of(node);
  }
}

}  // namespace lockstep
