#include "core/base/moving_grid.h"

#include <bit>

namespace lockstep {
namespace {

constexpr float range_seconds = 0.4F;
constexpr float range_margin = 0.6F;  // m: under half the gap between cars in neighbouring lanes
constexpr std::size_t heads_per_item = 4;
/// Bounds the search for an item's neighbours, so that a pile costs no more than a crowd.
constexpr int max_neighbours = 32;

}  // namespace

void MovingGrid::add(const Bounds& area, Vec2 velocity) {
  items_.push_back({.bounds = area, .velocity = velocity});
  if (heads_.size() <= heads_per_item * items_.size()) {
    return refill();
  }
  file(static_cast<std::uint32_t>(items_.size() - 1));
}

void MovingGrid::refill() {
  heads_.assign(std::bit_ceil(heads_per_item * items_.size() + 1), none);
  mask_ = static_cast<std::uint32_t>(heads_.size() - 1);
  entries_.clear();
  has_pile_ = is_stale_ = false;
  for (std::uint32_t item = 0; item < items_.size(); ++item) {
    file(item);
  }
}

void MovingGrid::file(std::uint32_t item) {
  Item& own = items_[item];
  const Bounds range = own.bounds.swept(own.velocity * range_seconds).grown(range_margin);
  const BoundsTest test(range);
  own.range = range;
  int neighbours = 0;
  cells_in(range).for_each([&](GridCell cell) {
    std::uint32_t& head = heads_[slot_of(cell)];
    for (std::uint32_t next = head; next != none && !has_pile_; next = entries_[next].next) {
      if (Item& other = items_[entries_[next].item]; test.overlaps(other.range) && &other != &own) {
        other.is_alone = false;
        has_pile_ = ++neighbours > max_neighbours;
      }
    }
    Entry& entry = entries_.emplace_back();
    entry.cell = cell;
    entry.item = item;
    entry.next = head;
    head = static_cast<std::uint32_t>(entries_.size() - 1);
  });
  own.is_alone = neighbours == 0;
}

}  // namespace lockstep
