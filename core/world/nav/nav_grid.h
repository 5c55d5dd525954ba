#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "core/world/nav/grid_steps.h"
#include "core/world/nav/nav_sampling.h"

namespace lockstep {

/// A floor of a cell, and the id that searches know it by.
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

/// A floor, and which floor each of its eight neighbours joins it by.
struct NavNode {
  static constexpr std::uint8_t closed = 0xFF;
  static constexpr std::uint8_t unknown = 0xFE;

  NavFloor floor;
  std::array<std::uint8_t, 8> links{unknown, unknown, unknown, unknown};
  bool linked = false;     ///< whether `links` and `near_wall` are worked out yet
  bool near_wall = false;  ///< or near a drop: a link is closed
};

/// Square cells over the whole level, each with the floors that one kind of body can stand on.
/// Cells are surveyed when they are first asked for, and kept in a cache of bounded size that no
/// answer depends on.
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

  /// Of a floor that exists, with its links.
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

  /// Surveys and links the cells of an area ahead of time.
  void warm(const Bounds& area);

 private:
  static constexpr std::size_t tile_side = 16;   // cells
  static constexpr std::size_t cache_side = 64;  // tiles: those farther apart share a place

  struct Cell {
    std::uint16_t first = 0;
    std::uint8_t floors = 0;
    bool surveyed = false;
  };

  struct Tile {
    SearchNode corner = no_node;
    std::array<Cell, tile_side * tile_side> cells{};
    std::vector<NavNode> nodes;
  };

  /// It lasts until another cell is surveyed.
  std::span<NavNode> floors_of(NavAddress address) {
    Tile* tile = tiles_.empty() ? nullptr : tiles_[place_of(address)].get();
    if (tile == nullptr || tile->corner != corner_of(address) ||
        !tile->cells[cell_of(address)].surveyed) {
      tile = &survey(address);
    }
    const Cell cell = tile->cells[cell_of(address)];
    return {tile->nodes.data() + cell.first, cell.floors};
  }

  static std::size_t place_of(NavAddress address) {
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

  Tile& survey(NavAddress address);

  /// The floor that meets this one within a step across one side of its cell, or `no_node`.
  SearchNode across(SearchNode from, std::size_t side);
  NavNode link(NavAddress address);

  const World& world_;
  NavBody body_;
  std::vector<std::unique_ptr<Tile>> tiles_;
  std::vector<NavFloor> surveyed_;  ///< scratch
};

}  // namespace lockstep
