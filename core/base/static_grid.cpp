#include "core/base/static_grid.h"

#include <numeric>
#include <utility>

namespace lockstep {
namespace {

constexpr float smallest_cell = 16.0F;   // m
constexpr float clearing_reach = 16.0F;  // m
constexpr float most_cells_a_side = 512.0F;
constexpr std::uint64_t spare_slots = 4'000'000;
constexpr std::uint64_t slots_an_item = 16;

}  // namespace

StaticGrid::StaticGrid(std::vector<Bounds> items) : items_(std::move(items)) {
  if (items_.empty()) {
    return;
  }
  for (const Bounds& item : items_) {
    extent_.include(item);
  }
  const Vec2 size = extent_.high - extent_.low;
  cells_per_metre_ = 1.0F / max(smallest_cell, max(size.x, size.z) / most_cells_a_side);
  // Many items that each span much of the extent would fill the memory; wider cells hold them.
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
  while (slots_needed() > spare_slots + slots_an_item * items_.size()) {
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

EmptyRegionCache StaticGrid::empty_region_around(const Bounds& area) const {
  Bounds clear = area.grown(clearing_reach);
  query(area.grown(clearing_reach), [&](std::uint32_t index) {
    const Bounds& item = items_[index];
    if (!overlap(item, clear)) {
      return;
    }
    // Each item is cut off on the side where it is farthest.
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
