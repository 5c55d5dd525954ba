#include "core/world/nav_grid.h"

namespace lockstep {

NavAddress NavGrid::cell_at(Vec2 place) const {
  const auto number = [&](float metres) {
    const float cells = std::floor(clamp(metres, -level_extent, level_extent) / cell());
    return NavAddress::origin + static_cast<std::int32_t>(cells);
  };
  return {number(place.x), number(place.z)};
}

Point3 NavGrid::point_of(SearchNode node) {
  const NavAddress address = NavAddress::of(node);
  return {centre_of(address), floors_of(address)[address.floor].floor.y};
}

std::span<NavNode> NavGrid::floors_of(NavAddress address) {
  constexpr std::uint32_t side = tile_side;
  constexpr std::uint32_t tiles = cache_side;
  const auto column = static_cast<std::uint32_t>(address.column);
  const auto row = static_cast<std::uint32_t>(address.row);
  if (tiles_.empty()) {
    tiles_.resize(std::size_t{tiles} * tiles);
  }
  std::unique_ptr<Tile>& tile = tiles_[row / side % tiles * tiles + column / side % tiles];
  const SearchNode corner = NavAddress{address.column / tile_side, address.row / tile_side}.node();
  if (!tile || tile->corner != corner) {
    tile = std::make_unique<Tile>();
    tile->corner = corner;
    tile->nodes.reserve(tile->cells.size());
  }
  Cell& cell = tile->cells[row % side * side + column % side];
  if (!cell.surveyed) {
    survey_cell(world_, body_, centre_of(address), surveyed_);
    cell = {static_cast<std::uint16_t>(tile->nodes.size()),
            static_cast<std::uint8_t>(surveyed_.size()), true};
    for (const NavFloor& floor : surveyed_) {
      tile->nodes.push_back({floor});
    }
  }
  return std::span(tile->nodes).subspan(cell.first, cell.floors);
}

SearchNode NavGrid::across(SearchNode from, std::size_t side) {
  const NavAddress address = NavAddress::of(from);
  const float edge = floors_of(address)[address.floor].floor.edges[side];
  SearchNode met = no_node;
  for_each_floor(address.moved(grid_steps[side]), [&](NavAddress next, const NavFloor& floor) {
    if (edge != endless && std::abs(floor.edges[(side + 2) % 4] - edge) <= body_.step) {
      met = next.node();
    }
  });
  return met;
}

NavNode NavGrid::link(NavAddress address) {
  NavNode node = floors_of(address)[address.floor];
  node.links.fill(NavNode::closed);
  std::size_t open = 0;
  for_each_neighbour(
      address.node(), [&](SearchNode from, std::size_t side) { return across(from, side); },
      [&](std::size_t direction, SearchNode next) {
        node.links[direction] = static_cast<std::uint8_t>(NavAddress::of(next).floor);
        ++open;
      });
  node.near_wall = open < node.links.size();
  node.linked = true;
  floors_of(address)[address.floor] = node;
  return node;
}

void NavGrid::warm(const Bounds& area) {
  const NavAddress low = cell_at(area.low);
  const NavAddress high = cell_at(area.high);
  for (std::int32_t row = low.row; row <= high.row; ++row) {
    for (std::int32_t column = low.column; column <= high.column; ++column) {
      const std::size_t floors = floors_of({column, row}).size();
      for (std::uint32_t floor = 0; floor < floors; ++floor) {
        node_at({column, row, floor});
      }
    }
  }
}

}  // namespace lockstep
