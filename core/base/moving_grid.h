#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "core/base/grid_cells.h"

namespace lockstep {

/// A spatial hash for moving objects, refilled every tick. It needs no bounds on the world.
class MovingGrid {
 public:
  /// Empties the grid and sizes it for about `expected` items.
  void reset(std::size_t expected) {
    heads_.assign(std::bit_ceil(4 * expected + 1), none);
    mask_ = static_cast<std::uint32_t>(heads_.size() - 1);
    count_ = 0;
  }

  /// Returns whether the table is large enough to stay fast with that many items. Query results do
  /// not depend on it.
  [[nodiscard]] bool has_room_for(std::size_t items) const { return heads_.size() > 4 * items; }

  void insert(std::uint32_t item, const Bounds& bounds) {
    const GridCells cells = cells_in(bounds);
    cells.for_each([&](GridCell cell) {
      if (count_ == entries_.size()) [[unlikely]] {
        entries_.resize(2 * entries_.size() + 1);
      }
      std::uint32_t& head = heads_[slot_of(cell)];
      entries_[count_] = {bounds, cell, cells.low, item, head};
      head = count_++;
    });
  }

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
    bool more = true;
    cells.for_each([&](GridCell cell) {
      for (std::uint32_t next = heads_[slot_of(cell)]; more && next != none;
           next = entries_[next].next) {
        const Entry& entry = entries_[next];
        if (overlap(entry.bounds, area) && entry.cell == cell &&
            is_first_shared(cell, cells.low, entry.first)) {
          more = visit(entry.item);
        }
      }
    });
  }

  static constexpr float cell_size = 32.0F;  ///< m

 private:
  static constexpr std::uint32_t none = ~0U;

  struct Entry {
    Bounds bounds;
    GridCell cell;
    GridCell first;  ///< the lowest cell that the item covers
    std::uint32_t item = 0;
    std::uint32_t next = none;
  };

  static GridCells cells_in(const Bounds& area) {
    return cells_of(area, bounds_around({}, 1e6F), 1.0F / cell_size);
  }

  [[nodiscard]] std::uint32_t slot_of(GridCell cell) const {
    return ((cell.column * 0x9E3779B1U + cell.row * 0x85EBCA77U) >> 8U) & mask_;
  }

  std::vector<std::uint32_t> heads_{none};
  std::uint32_t mask_ = 0;
  std::vector<Entry> entries_;  ///< never shrinks, so that `insert` writes an entry in place
  std::uint32_t count_ = 0;
};

}  // namespace lockstep
