#include "core/base/static_grid.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/disc.h"

namespace lockstep {
namespace {

constexpr float min_cell_size = 16.0F;       // m
constexpr float empty_region_margin = 5.0F;  // m
constexpr float empty_region_seconds = 4.0F;
constexpr float empty_region_reach = 50.0F;  // m
constexpr float max_cells_per_side = 512.0F;
constexpr std::uint64_t spare_slots = 4'000'000;
constexpr std::uint64_t slots_per_item = 16;

}  // namespace

StaticGrid::StaticGrid(std::vector<Bounds> items) : items_(std::move(items)) {
  if (items_.empty()) {
    return;
  }
  for (const Bounds& item : items_) {
    extent_.include(item);
  }
  const Vec2 size = extent_.high - extent_.low;
  cells_per_metre_ = 1.0F / max(min_cell_size, max(size.x, size.z) / max_cells_per_side);
  // Many items that each span much of the extent would exhaust memory, so widen the cells.
  const auto slots_needed = [&] {
    std::uint64_t slots = 0;
    for (const Bounds& item : items_) {
      const auto [low, high] = cells_in(item);
      if (low.row <= high.row && low.column <= high.column) {
        slots += std::uint64_t{high.row - low.row + 1} * (high.column - low.column + 1);
      }
    }
    return slots;
  };
  while (slots_needed() > spare_slots + slots_per_item * items_.size()) {
    cells_per_metre_ *= 0.5F;
  }
  const GridCell last = cells_in(extent_).high;
  columns_ = last.column + 1;

  // A counting sort: each cell's end is found first, and filling it backwards leaves its start.
  starts_.assign(std::size_t{columns_} * (last.row + 1) + 1, 0);
  for (const Bounds& item : items_) {
    cells_in(item).for_each([&](GridCell cell) { ++starts_[number_of(cell)]; });
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  slots_.resize(starts_.back());
  for (auto index = static_cast<std::uint32_t>(items_.size()); index-- > 0;) {
    cells_in(items_[index]).for_each([&](GridCell cell) {
      slots_[--starts_[number_of(cell)]] = index;
    });
  }
}

bool StaticGrid::any_in(const Bounds& area) const {
  const BoundsTest test(area);
  if (!test.overlaps(extent_)) {
    return false;
  }
  const GridCells cells = cells_in(area);
  for (std::uint32_t row = cells.low.row; row <= cells.high.row; ++row) {
    const auto first = slots_.begin() + starts_[number_of({cells.low.column, row})];
    const auto last = slots_.begin() + starts_[number_of({cells.high.column, row}) + 1];
    if (std::any_of(first, last, [&](std::uint32_t item) { return test.overlaps(items_[item]); })) {
      return true;
    }
  }
  return false;
}

std::vector<std::uint32_t> StaticGrid::find_all(const Bounds& area) const {
  std::vector<std::uint32_t> found;
  if (!overlap(area, extent_)) {
    return found;
  }
  const GridCells cells = cells_in(area);
  std::size_t slots = 0;
  for (std::uint32_t row = cells.low.row; row <= cells.high.row; ++row) {
    slots += starts_[number_of({cells.high.column, row}) + 1] -
             starts_[number_of({cells.low.column, row})];
  }
  if (slots <= items_.size()) {
    query(area, [&](std::uint32_t index) { found.push_back(index); });
    return found;
  }
  for (std::uint32_t index = 0; index < items_.size(); ++index) {
    if (overlap(items_[index], area)) {
      found.push_back(index);
    }
  }
  std::ranges::stable_sort(found, {}, [&](std::uint32_t index) {
    return number_of(first_shared(cells.low, cells_in(items_[index]).low));
  });
  return found;
}

EmptyRegionCache StaticGrid::empty_region_around(const Bounds& area, Vec2 velocity) const {
  const Vec2 way = approach({}, velocity * empty_region_seconds, empty_region_reach);
  const Bounds wanted = area.swept(way).grown(empty_region_margin);
  Bounds clear = wanted;
  query(wanted, [&](std::uint32_t index) {
    const Bounds& item = items_[index];
    if (!overlap(item, clear)) {
      return;
    }
    // Shrink the region on the side where the item is farthest from `area`.
    const Vec2 above = item.low - area.high;
    const Vec2 below = area.low - item.high;
    const float widest = max(max(above.x, above.z), max(below.x, below.z));
    if (above.x == widest) {
      clear.high.x = item.low.x;
    } else if (above.z == widest) {
      clear.high.z = item.low.z;
    } else if (below.x == widest) {
      clear.low.x = item.high.x;
    } else {
      clear.low.z = item.high.z;
    }
  });
  return {clear};
}

}  // namespace lockstep
