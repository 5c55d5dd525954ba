#pragma once

// The hashes of a golden. Hashes do not compress, so it keeps twelve bits a tick, which locate a
// divergence, and each second a hash chained over every tick so far, which cannot miss one.

#include <algorithm>
#include <cstdint>

#include "core/contract/hasher.h"

namespace lockstep {

/// Keeps the bits that a golden stores. The simulation and the observation nearly always differ
/// together, so they share six bits, and the AI has the other six.
constexpr TickHashes shortened(const TickHashes& hashes) {
  return {hashes.sim & 0x3U, hashes.ai & 0x3FU, hashes.observation & 0xFU};
}

/// The same for a section's hash. Only an empty section's is 0.
constexpr std::uint64_t shortened(std::uint64_t section_hash) {
  return section_hash == 0 ? 0 : std::max<std::uint64_t>(section_hash & 0xFFU, 1);
}

/// The whole hashes of every tick from 0, folded together.
struct HashChain {
  std::uint32_t state = 0;
  std::uint32_t observation = 0;

  constexpr void add(const TickHashes& hashes) {
    state = link(link(state, hashes.sim), hashes.ai);
    observation = link(observation, hashes.observation);
  }

  friend bool operator==(const HashChain&, const HashChain&) = default;

 private:
  /// One-to-one in each argument, so equal ticks never wash out a difference.
  static constexpr std::uint32_t link(std::uint32_t chain, std::uint32_t hash) {
    const std::uint32_t mixed = (chain ^ hash) * 0x9E3779B1U;
    return mixed ^ (mixed >> 15U);
  }
};

}  // namespace lockstep
