#pragma once

// Which peers of a match agree with which, and who is outvoted. A peer is its index among the
// files.

#include <functional>
#include <optional>
#include <vector>

#include "core/base/tick.h"

namespace lockstep {

using PeerGroup = std::vector<std::size_t>;
using PeerRelation = std::function<bool(std::size_t, std::size_t)>;

/// Divides peers into groups whose members all agree, the largest first.
std::vector<PeerGroup> group_peers(const PeerGroup& peers, const PeerRelation& agree);

/// Two peers that both have a tick, and first differ at it.
struct PeerPair {
  std::size_t base = 0;
  std::size_t head = 0;
  std::optional<Tick> last_agreed{};  ///< none if this is the first tick that they share
};

/// A tick at which peers that were not yet outvoted stop agreeing.
struct PeerSplit {
  Tick tick = 0;
  /// The largest first. A peer that lacks the tick is in the one group that it agrees with later.
  std::vector<PeerGroup> groups{};
  PeerGroup abstaining{};  ///< those that lack the tick, and fit no one group
  bool has_majority = false;
  std::vector<PeerPair> pairs{};  ///< one of the first group with one of each other
};

/// Remembers where each two peers agreed. Its memory does not grow with the ticks.
class PeerAgreement {
 public:
  explicit PeerAgreement(std::size_t peers) : peers_(peers), links_(peers * peers) {}

  /// Takes a tick and the peers that have it, in rising order of both.
  void add(Tick tick, const PeerGroup& present, const PeerRelation& agree);

  /// Returns the peers that no chain of shared ticks joins to the largest set of the others.
  [[nodiscard]] PeerGroup unconnected() const;

  /// Returns the splits in order. The minority of each has no vote in later ones, and the first
  /// without a majority is the last.
  [[nodiscard]] std::vector<PeerSplit> splits() const;

 private:
  struct Link {
    std::optional<Tick> last_agreed;  ///< before `first_difference`
    std::optional<Tick> first_difference;
  };

  /// A tick at which some two peers first differ.
  struct Disagreement {
    Tick tick = 0;
    std::vector<PeerGroup> groups;
  };

  [[nodiscard]] const Link& link(std::size_t a, std::size_t b) const {
    return links_[std::min(a, b) * peers_ + std::max(a, b)];
  }
  [[nodiscard]] PeerSplit vote(const Disagreement& found, const PeerGroup& voters) const;
  [[nodiscard]] std::optional<PeerPair> pair_of(const PeerGroup& bases, const PeerGroup& heads,
                                                Tick tick) const;

  std::size_t peers_;
  std::vector<Link> links_;
  std::vector<Disagreement> disagreements_;
};

}  // namespace lockstep
