#include "core/base/static_grid.h"

#include <numeric>
#include <utility>

namespace lockstep {
namespace {

constexpr float smallest_cell = 16.0F;  // m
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
      const Cell low = cell_of(item.low);
      const Cell high = cell_of(item.high);
      if (low.row <= high.row && low.column <= high.column) {
        slots += std::uint64_t{high.row - low.row + 1} * (high.column - low.column + 1);
      }
    }
    return slots;
  };
  while (slots_needed() > spare_slots + slots_an_item * items_.size()) {
    cells_per_metre_ *= 0.5F;
  }
  const Cell last = cell_of(extent_.high);
  columns_ = last.column + 1;

  const auto for_each_cell = [&](const Bounds& item, auto&& visit) {
    const Cell low = cell_of(item.low);
    const Cell high = cell_of(item.high);
    for (std::uint32_t row = low.row; row <= high.row; ++row) {
      for (std::uint32_t column = low.column; column <= high.column; ++column) {
        visit(row * columns_ + column);
      }
    }
  };
  // A counting sort: each cell's end is found first, and filling it backwards leaves its start.
  starts_.assign(std::size_t{columns_} * (last.row + 1) + 1, 0);
  for (const Bounds& item : items_) {
    for_each_cell(item, [&](std::uint32_t cell) { ++starts_[cell]; });
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  slots_.resize(starts_.back());
  for (auto index = static_cast<std::uint32_t>(items_.size()); index-- > 0;) {
    for_each_cell(items_[index], [&](std::uint32_t cell) { slots_[--starts_[cell]] = index; });
  }
}

}  // namespace lockstep
