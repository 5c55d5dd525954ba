#pragma once

// A uniform grid over objects that never move, such as walls and lanes.

#include <cstdint>
#include <vector>

#include "core/base/grid_cells.h"

namespace lockstep {

/// A region in which a `StaticGrid` is known to be empty. The grid never changes, so the cache
/// cannot go stale, whichever caller filled it.
struct EmptyRegionCache {
  Bounds inside;  ///< excludes its edges

  [[nodiscard]] bool holds(const Bounds& area) const { return BoundsTest(area).is_inside(inside); }
};

/// A spatial index of static items, each identified by its index in a list of bounds.
class StaticGrid {
 public:
  StaticGrid() = default;
  explicit StaticGrid(std::vector<Bounds> items);

  [[nodiscard]] bool empty() const { return items_.empty(); }

  /// Calls `visit(index)` once for each item whose bounds overlap `area`, in a fixed order.
  template <class Visit>
  void query(const Bounds& area, Visit&& visit) const {
    const BoundsTest test(area);
    if (!test.overlaps(extent_)) {
      return;
    }
    const GridCells cells = cells_in(area);
    cells.for_each([&](GridCell cell) {
      const std::uint32_t number = number_of(cell);
      for (std::uint32_t slot = starts_[number]; slot < starts_[number + 1]; ++slot) {
        const Bounds& item = items_[slots_[slot]];
        if (test.overlaps(item) &&
            (cell == cells.low || cell == first_shared(cells.low, cells_in(item).low))) {
          visit(slots_[slot]);
        }
      }
    });
  }

  /// The same, for a caller that queries nearly the same area repeatedly. It skips the search while
  /// `area` stays inside `known`, which the caller keeps between calls. `velocity`, in m/s, hints
  /// where the next areas will be.
  template <class Visit>
  void query(const Bounds& area, Vec2 velocity, EmptyRegionCache& known, Visit&& visit) const {
    if (known.holds(area)) [[likely]] {
      return;
    }
    bool any = false;
    query(area, [&](std::uint32_t index) {
      any = true;
      visit(index);
    });
    if (!any) {
      known = empty_region_around(area, velocity);
    }
  }

  /// Returns whether `query` would visit anything.
  [[nodiscard]] bool any_in(const Bounds& area) const;

  /// Returns what `query` visits, in the same order. It is faster for a large area among large
  /// items, where `query` meets each item again in many cells.
  [[nodiscard]] std::vector<std::uint32_t> find_all(const Bounds& area) const;

 private:
  [[nodiscard]] EmptyRegionCache empty_region_around(const Bounds& area, Vec2 velocity) const;

  [[nodiscard]] GridCells cells_in(const Bounds& area) const {
    return cells_of(area, extent_, cells_per_metre_);
  }

  [[nodiscard]] std::uint32_t number_of(GridCell cell) const {
    return cell.row * columns_ + cell.column;
  }

  std::vector<Bounds> items_;
  Bounds extent_;
  float cells_per_metre_ = 0.0F;
  std::uint32_t columns_ = 0;
  std::vector<std::uint32_t> starts_;  ///< per cell, its first slot
  std::vector<std::uint32_t> slots_;   ///< the items of each cell, one cell after another
};

}  // namespace lockstep
