#include "recorder/ring/tick_ring.h"

namespace lockstep {
namespace {

/// Makes room at the end of `range` for `tick`. After a gap, the range begins anew.
void prepare_for(TickRing::Range& range, Tick tick, std::size_t max_size) {
  if (range.end != tick) {
    range = {tick, tick};
  }
  range.begin += range.size() == max_size ? 1 : 0;
}

}  // namespace

// The arena is not cleared, so the system maps each page only when a tick first needs it.
TickRing::TickRing(Tick ticks, std::size_t bytes)
    : hashes_(ticks),
      too_large_(ticks),
      extents_(ticks),
      arena_(new std::uint8_t[bytes]),
      capacity_(bytes) {}

std::uint8_t* TickRing::push(Tick tick, Hashes hashes, std::size_t size) {
  drop_from(tick);
  prepare_for(hashed_, tick, hashes_.size());
  hashes_[hashed_.end++ % hashes_.size()] = hashes;
  too_large_[tick % hashes_.size()] = size > capacity_;
  if (size > capacity_) {
    return nullptr;
  }
  prepare_for(stored_, tick, extents_.size());
  const std::size_t offset = make_room(size);
  extents_[stored_.end++ % extents_.size()] = {offset, size};
  return arena_.get() + offset;
}

void TickRing::drop_from(std::uint64_t tick) {
  for (Range* range : {&hashed_, &stored_}) {
    *range = {std::min(range->begin, tick), std::min(range->end, tick)};
  }
}

std::optional<DroppedTicks> TickRing::dropped(Tick newest) const {
  DroppedTicks found;
  const auto add = [&](Tick first, Tick last) {
    found = {found.ticks + (last - first + 1), found.ticks > 0 ? found.first : first, last};
  };
  for (std::uint64_t tick = hashed_.begin; tick < std::min(hashed_.end, stored_.begin); ++tick) {
    if (too_large_[tick % hashes_.size()]) {
      add(static_cast<Tick>(tick), static_cast<Tick>(tick));
    }
  }
  if (stored_.end <= newest) {
    add(static_cast<Tick>(stored_.end), newest);
  }
  return found.ticks > 0 ? std::optional(found) : std::nullopt;
}

/// Drops the oldest ticks until `size` bytes are free in one piece, and returns where they are.
std::size_t TickRing::make_room(std::size_t size) {
  for (; stored_.size() > 0; ++stored_.begin) {
    const std::size_t oldest = extent(stored_.begin).offset;
    const Extent& newest = extent(stored_.end - 1);
    const std::size_t head = newest.offset + newest.size;
    const bool has_wrapped = newest.offset < oldest;
    if (size <= (has_wrapped ? oldest : capacity_) - head) {
      return head;
    }
    if (!has_wrapped && size <= oldest) {
      return 0;
    }
  }
  return 0;
}

}  // namespace lockstep
