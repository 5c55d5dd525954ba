#pragma once

// Cell arithmetic shared by the spatial indexes, `StaticGrid` and `MovingGrid`.

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/base/box.h"

namespace lockstep {

/// The coordinates of one cell of a grid.
struct GridCell {
  std::uint32_t column = 0;
  std::uint32_t row = 0;

  friend bool operator==(GridCell, GridCell) = default;
};

/// A rectangle of cells, with both corners included.
struct GridCells {
  GridCell low;
  GridCell high;

  /// Calls `visit(cell)` for each cell, row by row.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::uint32_t row = low.row; row <= high.row; ++row) {
      for (std::uint32_t column = low.column; column <= high.column; ++column) {
        visit(GridCell{column, row});
      }
    }
  }
};

/// Returns the first cell that two overlapping rectangles of cells share, given their low corners.
/// A query reports an item only there, and so only once.
constexpr GridCell first_shared(GridCell a, GridCell b) {
  return {std::max(a.column, b.column), std::max(a.row, b.row)};
}

/// Returns the cells that `area` overlaps in a grid over `extent`, clamped to the grid's edges.
inline GridCells cells_of(const Bounds& area, const Bounds& extent, float cells_per_metre) {
  // All four coordinates at once. No product feeds a sum, so no compiler can fuse a multiply-add.
  using Floats [[gnu::vector_size(16)]] = float;
  using Integers [[gnu::vector_size(16)]] = std::int32_t;
  const Floats low{extent.low.x, extent.low.z, extent.low.x, extent.low.z};
  const Floats high{extent.high.x, extent.high.z, extent.high.x, extent.high.z};
  Floats inside{area.low.x, area.low.z, area.high.x, area.high.z};
  inside = inside > low ? inside : low;
  inside = inside < high ? inside : high;
  return std::bit_cast<GridCells>(
      __builtin_convertvector((inside - low) * cells_per_metre, Integers));
}

}  // namespace lockstep
