#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/world/roads/track.h"

namespace lockstep::traffic {

/// A list for each track, all stored in one array. Clearing takes time in proportion to the items,
/// not to the size of the level.
template <class Item>
class TrackLists {
 public:
  explicit TrackLists(const Tracks& tracks) : heads_(tracks.all.size(), none) {}

  [[nodiscard]] bool is_empty(TrackId track) const { return heads_[index_of(track)] == none; }

  [[gnu::always_inline]] void prefetch(TrackId track) const {
    __builtin_prefetch(&heads_[index_of(track)]);
  }

  void clear() {
    for (std::uint32_t node = 0; node < count_; ++node) {
      heads_[index_of(nodes_[node].track)] = none;
    }
    count_ = 0;
  }

  void add(TrackId track, const Item& item) {
    if (count_ == nodes_.size()) [[unlikely]] {
      nodes_.resize(2 * nodes_.size() + 1);
    }
    nodes_[count_] = {item, track, std::exchange(heads_[index_of(track)], count_)};
    ++count_;
  }

  /// Calls `visit(item)` for each on a track, the latest first.
  template <class Visit>
  void on(TrackId track, Visit&& visit) const {
    for (std::uint32_t next = heads_[index_of(track)]; next != none; next = nodes_[next].next) {
      visit(nodes_[next].item);
    }
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  struct Node {
    Item item{};
    TrackId track{};
    std::uint32_t next = none;
  };

  std::vector<std::uint32_t> heads_;
  std::vector<Node> nodes_;  ///< it only grows, so that an item is written straight into its place
  std::uint32_t count_ = 0;
};

}  // namespace lockstep::traffic
