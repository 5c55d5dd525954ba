#pragma once

#include <cstdint>
#include <vector>

#include "core/base/grid_cells.h"

namespace lockstep {

/// A spatial hash for moving objects, numbered from 0. It needs no bounds on the world.
///
/// Each item is filed under a range: the ground that it is expected to cover in the next moments.
/// The table is refilled only when an item leaves its range. No result depends on the ranges.
class MovingGrid {
 public:
  /// Sets the number of items. Call `move` for each of them, and then `refresh`.
  void resize(std::size_t count) {
    is_stale_ = is_stale_ || count != items_.size();
    items_.resize(count);
  }

  /// `velocity`, in m/s, is a hint.
  void move(std::uint32_t item, const Bounds& area, Vec2 velocity) {
    Item& moved = items_[item];
    moved.bounds = area;
    moved.velocity = velocity;
    is_stale_ |= !BoundsTest(area).is_inside(moved.range);
  }

  /// Makes the grid ready for queries.
  void refresh() {
    if (is_stale_) {
      refill();
    }
  }

  /// Appends an item to a grid that is ready, in amortised constant time.
  void add(const Bounds& area, Vec2 velocity);

  /// Calls `visit(item)` once for each item whose bounds overlap `area`, in a fixed order.
  template <class Visit>
  void query(const Bounds& area, Visit&& visit) const {
    query_while(area, [&](std::uint32_t item) {
      visit(item);
      return true;
    });
  }

  /// The same, but it stops once `visit` returns false.
  template <class Visit>
  void query_while(const Bounds& area, Visit&& visit) const {
    const GridCells cells = cells_in(area);
    const BoundsTest test(area);
    bool more = true;
    cells.for_each([&](GridCell cell) {
      for (std::uint32_t next = heads_[slot_of(cell)]; more && next != none;
           next = entries_[next].next) {
        const Entry& entry = entries_[next];
        // Whatever an item's range, it is reported in the first cell that its bounds share.
        if (const Bounds& own = items_[entry.item].bounds;
            test.overlaps(own) && entry.cell == cell &&
            cell == first_shared(cells.low, cells_in(own).low)) {
          more = visit(entry.item);
        }
      }
    });
  }

  /// Returns true only if the item's bounds overlap no other's. It costs no search.
  [[nodiscard]] bool is_alone(std::uint32_t item) const {
    return items_[item].is_alone && !has_pile_;
  }

  [[nodiscard]] const Bounds& bounds(std::uint32_t item) const { return items_[item].bounds; }

  static constexpr float cell_size = 32.0F;  ///< m

 private:
  static constexpr std::uint32_t none = ~0U;

  struct Item {
    Bounds bounds;
    Bounds range;
    Vec2 velocity;
    bool is_alone = false;  ///< its range overlaps no other
  };

  struct Entry {
    GridCell cell;
    std::uint32_t item = 0;
    std::uint32_t next = none;
  };

  void refill();
  void file(std::uint32_t item);

  static GridCells cells_in(const Bounds& area) {
    return cells_of(area, bounds_around({}, 1e6F), 1.0F / cell_size);
  }

  [[nodiscard]] std::uint32_t slot_of(GridCell cell) const {
    return ((cell.column * 0x9E3779B1U + cell.row * 0x85EBCA77U) >> 8U) & mask_;
  }

  std::vector<std::uint32_t> heads_{none};
  std::uint32_t mask_ = 0;
  std::vector<Item> items_;
  std::vector<Entry> entries_;
  bool is_stale_ = false;
  bool has_pile_ = false;  ///< so no item is known to be alone
};

}  // namespace lockstep
