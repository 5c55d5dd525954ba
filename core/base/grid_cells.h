#pragma once

#include <bit>
#include <cstdint>

#include "core/base/box.h"

namespace lockstep {

/// A square of a grid.
struct GridCell {
  std::uint32_t column = 0;
  std::uint32_t row = 0;

  friend bool operator==(GridCell, GridCell) = default;
};

/// The squares from one corner to another, both included.
struct GridCells {
  GridCell low;
  GridCell high;

  /// Calls `visit(cell)` for each, row by row.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::uint32_t row = low.row; row <= high.row; ++row) {
      for (std::uint32_t column = low.column; column <= high.column; ++column) {
        visit(GridCell{column, row});
      }
    }
  }
};

/// An item may lie in several squares of a searched area, and counts in the first of them. `a` and
/// `b` are the low corners of the two, and both cover `cell`.
constexpr bool is_first_shared(GridCell cell, GridCell a, GridCell b) {
  return (cell.row == a.row || cell.row == b.row) &&
         (cell.column == a.column || cell.column == b.column);
}

/// The squares that `area` meets, of a grid over `extent`. What lies outside counts to its edge.
inline GridCells cells_of(const Bounds& area, const Bounds& extent, float cells_per_metre) {
  // All four numbers at once. No product is added to, so no compiler can fuse anything.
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
