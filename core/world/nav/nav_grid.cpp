#include "core/world/nav/nav_grid.h"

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

NavGrid::Tile& NavGrid::sample(NavAddress address) {
  tiles_.resize(cache_side * cache_side);
  std::unique_ptr<Tile>& tile = tiles_[cache_slot_of(address)];
  if (!tile || tile->corner != corner_of(address)) {
    tile = std::make_unique<Tile>();
    tile->corner = corner_of(address);
    tile->nodes.reserve(tile->cells.size());
  }
  sample_cell(world_, body_, centre_of(address), sampled_);
  tile->cells[cell_of(address)] = {static_cast<std::uint16_t>(tile->nodes.size()),
                                   static_cast<std::uint8_t>(sampled_.size()), true};
  for (const NavFloor& floor : sampled_) {
    tile->nodes.push_back({floor});
  }
  return *tile;
}

SearchNode NavGrid::across(SearchNode from, std::size_t side) {
  const NavAddress address = NavAddress::of(from);
  const NavNode& node = floors_of(address)[address.floor];
  std::uint8_t link = node.links[side];
  if (link == NavNode::unknown) {
    const float edge = node.floor.edges[side];
    link = NavNode::closed;
    for_each_floor(address.moved(grid_steps[side]), [&](NavAddress next, const NavFloor& floor) {
      if (edge != float_max && std::abs(floor.edges[(side + 2) % 4] - edge) <= body_.step) {
        link = static_cast<std::uint8_t>(next.floor);
      }
    });
    floors_of(address)[address.floor].links[side] = link;
  }
  return link == NavNode::closed ? no_node : address.moved(grid_steps[side], link).node();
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
