#pragma once

#include <cstdint>
#include <vector>

#include "core/base/box.h"

namespace lockstep {

/// A spatial index of things that never move, each known by its position in a list of bounds.
class StaticGrid {
 public:
  StaticGrid() = default;
  explicit StaticGrid(std::vector<Bounds> items);

  [[nodiscard]] bool empty() const { return items_.empty(); }

  /// Calls `visit(index)` once for each item whose bounds meet `area`, in a fixed order.
  template <class Visit>
  void query(const Bounds& area, Visit&& visit) const {
    if (!overlap(area, extent_)) {
      return;
    }
    const Cell low = cell_of(area.low);
    const Cell high = cell_of(area.high);
    for (std::uint32_t row = low.row; row <= high.row; ++row) {
      for (std::uint32_t column = low.column; column <= high.column; ++column) {
        const std::uint32_t cell = row * columns_ + column;
        for (std::uint32_t slot = starts_[cell]; slot < starts_[cell + 1]; ++slot) {
          const Bounds& item = items_[slots_[slot]];
          if (!overlap(item, area)) {
            continue;
          }
          // An item lies in several cells: it counts in the first that the area shares with it.
          const Cell first = cell_of(item.low);
          if ((row == low.row || row == first.row) &&
              (column == low.column || column == first.column)) {
            visit(slots_[slot]);
          }
        }
      }
    }
  }

 private:
  struct Cell {
    std::uint32_t column;
    std::uint32_t row;
  };

  [[nodiscard]] Cell cell_of(Vec2 point) const {
    const Vec2 inside{clamp(point.x, extent_.low.x, extent_.high.x),
                      clamp(point.z, extent_.low.z, extent_.high.z)};
    const Vec2 cells = (inside - extent_.low) * cells_per_metre_;
    return {static_cast<std::uint32_t>(cells.x), static_cast<std::uint32_t>(cells.z)};
  }

  std::vector<Bounds> items_;
  Bounds extent_;
  float cells_per_metre_ = 0.0F;
  std::uint32_t columns_ = 0;
  std::vector<std::uint32_t> starts_;  ///< per cell, its first slot
  std::vector<std::uint32_t> slots_;   ///< the items of each cell, one cell after another
};

}  // namespace lockstep
