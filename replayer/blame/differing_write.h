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

  /// Sets `differing`. Where one side makes more writes, the stacks tell which are extra: every
  /// draw from a stream writes the same value on both sides, whoever makes it.
  void find_differing(bool is_stream);

  [[nodiscard]] const WatchedWrite* write_of(std::size_t side) const {
    return differing[side] ? &sides[side].writes[*differing[side]] : nullptr;
  }

  /// Whether a write differs, and it is known who made it.
  [[nodiscard]] bool is_located() const;

  /// Whether another field may have got a differing write before this one did.
  [[nodiscard]] bool may_follow(std::size_t other_field) const;

  /// Whether the differing write of `other` comes before this one's, on a side that makes both.
  [[nodiscard]] bool follows(const WriteHistories& other) const;
};

}  // namespace lockstep
