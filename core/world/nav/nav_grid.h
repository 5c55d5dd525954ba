#pragma once

// The navigation grid: where a person or a car can stand, on any number of floors.

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "core/world/nav/grid_steps.h"
#include "core/world/nav/nav_sampling.h"

namespace lockstep {

/// Identifies one floor of one cell, and converts to and from its `SearchNode`.
struct NavAddress {
  static constexpr std::uint32_t bits = 20;
  static constexpr std::int32_t origin = 1 << (bits - 1);  ///< the cell north-east of [0, 0]

  std::int32_t column = origin;
  std::int32_t row = origin;
  std::uint32_t floor = 0;

  static constexpr NavAddress of(SearchNode node) {
    constexpr SearchNode mask = (SearchNode{1} << bits) - 1;
    return {static_cast<std::int32_t>(node & mask),
            static_cast<std::int32_t>((node >> bits) & mask),
            static_cast<std::uint32_t>(node >> (2 * bits))};
  }

  [[nodiscard]] constexpr SearchNode node() const {
    return (((SearchNode{floor} << bits) | static_cast<SearchNode>(row)) << bits) |
           static_cast<SearchNode>(column);
  }

  [[nodiscard]] constexpr NavAddress moved(GridStep step, std::uint32_t onto = 0) const {
    return {column + step.east, row + step.north, onto};
  }
};

/// A floor, and for each of the eight directions the neighbouring floor that it connects to.
struct NavNode {
  static constexpr std::uint8_t closed = 0xFF;
  static constexpr std::uint8_t unknown = 0xFE;

  NavFloor floor;
  std::array<std::uint8_t, 8> links{unknown, unknown, unknown, unknown};
  bool linked = false;     ///< whether `links` and `near_wall` have been computed
  bool near_wall = false;  ///< some link is closed, by a wall or a drop
};

/// Square cells over the whole level, each with the floors that one kind of agent can stand on.
/// Cells are sampled on first use and kept in a bounded cache, which never affects a result.
class NavGrid {
 public:
  NavGrid(const World& world, const NavBody& body) : world_(world), body_(body) {}

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const NavBody& body() const { return body_; }
  [[nodiscard]] float cell() const { return world_.level.nav_cell; }

  [[nodiscard]] NavAddress cell_at(Vec2 place) const;
  [[nodiscard]] Vec2 centre_of(NavAddress cell) const {
    return Vec2{static_cast<float>(cell.column - NavAddress::origin) + 0.5F,
                static_cast<float>(cell.row - NavAddress::origin) + 0.5F} *
           this->cell();
  }
  Point3 point_of(SearchNode node);

  /// Returns a node with its links computed. The floor must exist.
  NavNode node_at(NavAddress address) {
    const NavNode& known = floors_of(address)[address.floor];
    return known.linked ? known : link(address);
  }

  /// Calls `visit(address, floor)` for each floor of a cell.
  template <class Visit>
  void for_each_floor(NavAddress cell, Visit&& visit) {
    cell.floor = 0;
    for (const NavNode& node : floors_of(cell)) {
      visit(cell, node.floor);
      ++cell.floor;
    }
  }

  /// Samples and links the cells of an area up front, so that the first search there does not stall
  /// a tick.
  void warm(const Bounds& area);

 private:
  static constexpr std::size_t tile_side = 16;   // cells
  static constexpr std::size_t cache_side = 64;  // tiles; those farther apart share a cache slot

  struct Cell {
    std::uint16_t first = 0;
    std::uint8_t floors = 0;
    bool sampled = false;
  };

  struct Tile {
    SearchNode corner = no_node;
    std::array<Cell, tile_side * tile_side> cells{};
    std::vector<NavNode> nodes;
  };

  /// Returns a cell's floors. The span is valid until another cell is sampled.
  std::span<NavNode> floors_of(NavAddress address) {
    Tile* tile = tiles_.empty() ? nullptr : tiles_[cache_slot_of(address)].get();
    if (tile == nullptr || tile->corner != corner_of(address) ||
        !tile->cells[cell_of(address)].sampled) {
      tile = &sample(address);
    }
    const Cell cell = tile->cells[cell_of(address)];
    return {tile->nodes.data() + cell.first, cell.floors};
  }

  static std::size_t cache_slot_of(NavAddress address) {
    const auto wrapped = [](std::int32_t cells) {
      return static_cast<std::size_t>(cells) / tile_side % cache_side;
    };
    return wrapped(address.row) * cache_side + wrapped(address.column);
  }

  static std::size_t cell_of(NavAddress address) {
    return static_cast<std::size_t>(address.row) % tile_side * tile_side +
           static_cast<std::size_t>(address.column) % tile_side;
  }

  static SearchNode corner_of(NavAddress address) {
    constexpr auto whole = ~static_cast<std::int32_t>(tile_side - 1);
    return NavAddress{address.column & whole, address.row & whole}.node();
  }

  Tile& sample(NavAddress address);

  /// Returns the floor across one side of the cell that is within a step of this one, or `no_node`.
  SearchNode across(SearchNode from, std::size_t side);
  NavNode link(NavAddress address);

  const World& world_;
  NavBody body_;
  std::vector<std::unique_ptr<Tile>> tiles_;
  std::vector<NavFloor> sampled_;  ///< scratch
};

}  // namespace lockstep
