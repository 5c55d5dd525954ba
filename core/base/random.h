#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/base/fields.h"

namespace lockstep {

/// A stream of random numbers (SplitMix64). It is state, and each system has its own. Never draw
/// twice in one expression: compilers evaluate arguments in different orders.
struct Random {
  std::uint64_t position = 0;
  LOCKSTEP_FIELDS(position)

  /// The stream that a run's seed gives the system called `name`.
  static Random stream(std::uint64_t seed, std::string_view name);

  constexpr std::uint64_t next() {
    position += 0x9E3779B97F4A7C15ULL;
    std::uint64_t bits = position;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31U);
  }

  /// At least 0 and below `count`, which fits 32 bits.
  constexpr std::size_t below(std::size_t count) { return ((next() >> 32U) * count) >> 32U; }

  /// At least 0 and below 1.
  constexpr float uniform() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }

  /// The former name of `uniform`.
  constexpr float share() { return uniform(); }

  constexpr float between(float low, float high) { return low + (high - low) * uniform(); }

  /// An index drawn in proportion to its weight; `weights.size()` when they are all zero.
  std::size_t weighted(std::span<const float> weights);
};

}  // namespace lockstep
