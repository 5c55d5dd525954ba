#pragma once

// Pairs the writes that two builds make to one field, and finds the first that differs.

#include <array>

#include "replayer/blame/watched_writes.h"

namespace lockstep {

/// One field's writes on the base and on the head.
struct WriteHistories {
  std::size_t field = 0;  ///< its position in each `FieldValues::hashes`
  std::array<WatchedWrites, 2> sides{};
  /// The position of the first write that differs, on each side that makes it.
  std::array<std::optional<std::size_t>, 2> differing{};

  bool has_merged_draws = false;  ///< a stream was stored once for several draws

  /// Sets `differing`. Where one side makes more writes, the stacks tell which are extra. `draws`
  /// is set for a stream, whose draws write the same values on both sides, whoever makes them.
  void find_differing(std::optional<std::int64_t> draws);

  [[nodiscard]] const WatchedWrite* write_of(std::size_t side) const {
    return differing[side] ? &sides[side].writes[*differing[side]] : nullptr;
  }

  /// Whether a write differs, and it is known who made it.
  [[nodiscard]] bool is_located() const;

  /// Whether that write may only have moved another item into its place.
  [[nodiscard]] bool is_shift() const;

  /// Whether another field may have got a differing write before this one did.
  [[nodiscard]] bool may_follow(std::size_t other_field) const;

  /// Whether the differing write of `other` comes before this one's, on a side that makes both.
  [[nodiscard]] bool follows(const WriteHistories& other) const;
};

}  // namespace lockstep
