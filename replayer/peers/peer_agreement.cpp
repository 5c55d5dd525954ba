#include "replayer/peers/peer_agreement.h"

#include <algorithm>
#include <numeric>

namespace lockstep {
namespace {

bool has_peer(const PeerGroup& group, std::size_t peer) {
  return std::ranges::find(group, peer) != group.end();
}

void put_largest_first(std::vector<PeerGroup>& groups) {
  std::ranges::stable_sort(groups, std::greater{}, &PeerGroup::size);
}

}  // namespace

std::vector<PeerGroup> group_peers(const PeerGroup& peers, const PeerRelation& agree) {
  std::vector<PeerGroup> groups;
  for (const std::size_t peer : peers) {
    const auto own = std::ranges::find_if(groups, [&](const PeerGroup& group) {
      return std::ranges::all_of(group, [&](std::size_t member) { return agree(member, peer); });
    });
    (own != groups.end() ? *own : groups.emplace_back()).push_back(peer);
  }
  put_largest_first(groups);
  return groups;
}

void PeerAgreement::add(Tick tick, const PeerGroup& present, const PeerRelation& agree) {
  bool is_news = false;
  for (auto a = present.begin(); a != present.end(); ++a) {
    for (auto b = a + 1; b != present.end(); ++b) {
      if (Link& pair = links_[*a * peers_ + *b]; !pair.first_difference) {
        (agree(*a, *b) ? pair.last_agreed : pair.first_difference) = tick;
        is_news = is_news || pair.first_difference;
      }
    }
  }
  if (is_news) {
    disagreements_.push_back({tick, group_peers(present, agree)});
  }
}

PeerGroup PeerAgreement::unconnected() const {
  PeerGroup largest;
  for (std::size_t start = 0; start < peers_ && 2 * largest.size() < peers_; ++start) {
    PeerGroup reached{start};
    for (std::size_t at = 0; at < reached.size(); ++at) {
      for (std::size_t other = 0; other < peers_; ++other) {
        const Link& pair = link(reached[at], other);
        if ((pair.last_agreed || pair.first_difference) && !has_peer(reached, other)) {
          reached.push_back(other);
        }
      }
    }
    largest = reached.size() > largest.size() ? reached : largest;
  }
  PeerGroup rest(peers_);
  std::iota(rest.begin(), rest.end(), 0);
  std::erase_if(rest, [&](std::size_t peer) { return has_peer(largest, peer); });
  return rest;
}

/// Prefers the two that are known to have agreed most recently.
std::optional<PeerPair> PeerAgreement::pair_of(const PeerGroup& bases, const PeerGroup& heads,
                                               Tick tick) const {
  std::optional<PeerPair> best;
  for (const std::size_t base : bases) {
    for (const std::size_t head : heads) {
      const Link& pair = link(base, head);
      if (pair.first_difference == tick && (!best || pair.last_agreed > best->last_agreed)) {
        best = {base, head, pair.last_agreed};
      }
    }
  }
  return best;
}

PeerSplit PeerAgreement::vote(const Disagreement& found, const PeerGroup& voters) const {
  std::vector<PeerGroup> present = found.groups;
  for (PeerGroup& group : present) {
    std::erase_if(group, [&](std::size_t peer) { return !has_peer(voters, peer); });
  }
  std::erase(present, PeerGroup{});
  PeerSplit split{found.tick, present};
  for (const std::size_t peer : voters) {
    if (std::ranges::any_of(present, [&](auto& group) { return has_peer(group, peer); })) {
      continue;
    }
    const auto agrees_later = [&](const PeerGroup& group) {
      return std::ranges::any_of(
          group, [&](std::size_t member) { return link(peer, member).last_agreed > found.tick; });
    };
    if (std::ranges::count_if(present, agrees_later) == 1) {
      PeerGroup& own = split.groups[std::ranges::find_if(present, agrees_later) - present.begin()];
      own.insert(std::ranges::upper_bound(own, peer), peer);
    } else {
      split.abstaining.push_back(peer);
    }
  }
  put_largest_first(split.groups);
  for (std::size_t index = 1; index < split.groups.size(); ++index) {
    if (const auto pair = pair_of(split.groups[0], split.groups[index], found.tick)) {
      split.pairs.push_back(*pair);
    }
  }
  split.has_majority =
      !split.pairs.empty() && 2 * split.groups[0].size() > voters.size() - split.abstaining.size();
  return split;
}

std::vector<PeerSplit> PeerAgreement::splits() const {
  std::vector<PeerSplit> splits;
  PeerGroup voters(peers_);
  std::iota(voters.begin(), voters.end(), 0);
  for (const Disagreement& found : disagreements_) {
    const PeerSplit split = vote(found, voters);
    if (split.pairs.empty()) {
      continue;  // only a peer that is already outvoted differs
    }
    splits.push_back(split);
    if (!split.has_majority) {
      break;
    }
    std::erase_if(voters, [&](std::size_t peer) {
      return !has_peer(split.groups[0], peer) && !has_peer(split.abstaining, peer);
    });
  }
  return splits;
}

}  // namespace lockstep
