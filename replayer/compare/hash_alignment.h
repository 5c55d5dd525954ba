#pragma once

#include <array>
#include <utility>

#include "replayer/frames/frame_source.h"

namespace lockstep {

/// Makes the hashes of two sources comparable, when either may be a golden with short hashes.
class HashAlignment {
 public:
  /// Call it for each tick from 0. Returns hashes that differ in the parts in which the runs do. A
  /// difference that short hashes miss shows at the next checkpoint, by the chains.
  std::pair<TickHashes, TickHashes> align(const Frame& base, const Frame& head) {
    if (!base.is_short && !head.is_short) {
      return {base.hashes, head.hashes};
    }
    const std::optional<HashChain> base_chain = chain_at(base, chains_[0]);
    const std::optional<HashChain> head_chain = chain_at(head, chains_[1]);
    std::pair pair(shortened(base.hashes), shortened(head.hashes));
    if (base_chain && head_chain) {
      if (base_chain->state != head_chain->state && pair.first == pair.second) {
        pair.second.sim = pair.second.ai = differs;
      }
      if (base_chain->observation != head_chain->observation) {
        pair.second.observation = differs;
      }
    }
    return pair;
  }

 private:
  static constexpr std::uint32_t differs = ~0U;  ///< no short hash equals it

  static std::optional<HashChain> chain_at(const Frame& frame, HashChain& running) {
    running.add(frame.hashes);
    return frame.is_short ? frame.chain : running;
  }

  std::array<HashChain, 2> chains_{};
};

}  // namespace lockstep
