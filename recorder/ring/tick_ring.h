#pragma once

// The storage of a ring: the hashes and the bytes of the last ticks, in memory of a fixed size.

#include <memory>
#include <optional>
#include <vector>

#include "core/base/tick.h"
#include "core/contract/pack.h"
#include "recorder/dropped_ticks.h"

namespace lockstep {

/// Holds the hashes of up to `ticks` consecutive ticks, and the bytes of as many consecutive ones
/// as fit. Only the constructor allocates.
class TickRing {
 public:
  struct Hashes {
    std::uint64_t state = 0;
    std::uint64_t whole = 0;  ///< of the state and the observation
  };

  /// The ticks from `begin` up to `end`, which is left out. 64 bits hold the end of any range.
  struct Range {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    [[nodiscard]] std::uint64_t size() const { return end - begin; }
    [[nodiscard]] bool contains(std::uint64_t tick) const { return begin <= tick && tick < end; }
  };

  /// Both are above 0.
  TickRing(Tick ticks, std::size_t bytes);

  /// Adds `tick` in place of itself and all later ones, and returns room for its `size` bytes.
  /// Returns null if they could never fit; earlier ticks then keep theirs. `size` is above 0.
  std::uint8_t* push(Tick tick, Hashes hashes, std::size_t size);

  /// Drops the ticks from `tick` on.
  void drop_from(std::uint64_t tick);

  /// Returns null for a tick that is not held.
  [[nodiscard]] const Hashes* hashes(Tick tick) const {
    return hashed_.contains(tick) ? &hashes_[tick % hashes_.size()] : nullptr;
  }

  /// `tick` is one of `stored`.
  [[nodiscard]] ByteView bytes(std::uint64_t tick) const {
    return {arena_.get() + extent(tick).offset, extent(tick).size};
  }

  /// Returns the ticks after the stored ones up to `newest`, and those before them that have a hash
  /// and were too large. Some tick is stored.
  [[nodiscard]] std::optional<DroppedTicks> dropped(Tick newest) const;

  [[nodiscard]] Range hashed() const { return hashed_; }
  [[nodiscard]] Range stored() const { return stored_; }

 private:
  struct Extent {
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  [[nodiscard]] const Extent& extent(std::uint64_t tick) const {
    return extents_[tick % extents_.size()];
  }
  std::size_t make_room(std::size_t size);

  std::vector<Hashes> hashes_;
  std::vector<bool> too_large_;  ///< indexed as `hashes_`
  std::vector<Extent> extents_;
  std::unique_ptr<std::uint8_t[]> arena_;
  std::size_t capacity_;
  Range hashed_;
  Range stored_;
};

}  // namespace lockstep
