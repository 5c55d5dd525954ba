#pragma once

// A* search over any graph, shared by nav grids, roads, pavements and GOAP. Costs are integers and
// the heap is ordered by (f, h, id), so ties break the same way on every platform.

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/fields.h"

namespace lockstep {

/// A node's id. The graph chooses them: they need not be dense, nor known in advance.
using SearchNode = std::uint64_t;
using SearchCost = std::uint32_t;

/// `partial` means that the budget ran out, and `unreachable` that the open list did.
LOCKSTEP_ENUM(SearchOutcome, complete, partial, unreachable)

/// A graph that `AStar` can search. `for_each_edge(node, visit)` calls `visit(next, cost)`. No node
/// is expanded twice, so the path is optimal only if the heuristic `estimate` is consistent.
template <class Graph>
concept SearchGraph = requires(Graph graph, SearchNode node) {
  { graph.is_goal(node) } -> std::same_as<bool>;
  { graph.estimate(node) } -> std::same_as<SearchCost>;
  graph.for_each_edge(node, [](SearchNode /*next*/, SearchCost /*cost*/) {});
};

struct SearchResult {
  SearchOutcome outcome = SearchOutcome::unreachable;
  /// From the start to the goal, or else to the expanded node with the lowest estimate. Valid until
  /// the next search.
  std::span<const SearchNode> path;
  SearchCost cost = 0;
  std::uint32_t expansions = 0;
};

/// Runs searches and owns their scratch memory. It allocates on first use, and no search depends on
/// an earlier one. The last search can be resumed.
class AStar {
 public:
  /// A search that discovers more than `max_nodes` nodes ends as `partial`.
  explicit AStar(std::uint32_t max_nodes) : max_nodes_(max_nodes) {}

  /// Finds a path from `start` to a goal, expanding at most `budget` nodes.
  template <SearchGraph Graph>
  SearchResult search(Graph&& graph, SearchNode start, std::uint32_t budget) {
    begin();
    reach(graph, start, 0, no_slot);
    best_ = slot_of(start);
    return resume(graph, budget);
  }

  /// Continues the last search, over the same graph, for another `budget` nodes. However a budget
  /// is split, the result is the same.
  template <SearchGraph Graph>
  SearchResult resume(Graph&& graph, std::uint32_t budget) {
    SearchResult result;
    while (!open_.empty()) {
      const Open next = pop();
      const std::uint32_t slot = slot_of(next.node);
      if (slots_[slot].closed) {
        continue;  // a stale entry: a cheaper path to this node was found later
      }
      const bool arrived = graph.is_goal(next.node);
      if (arrived || next.estimate() < best_estimate_) {
        best_estimate_ = next.estimate();
        best_ = slot;
      }
      if (arrived || result.expansions == budget) {
        result.outcome = arrived ? SearchOutcome::complete : SearchOutcome::partial;
        push(next);
        break;
      }
      slots_[slot].closed = true;
      ++result.expansions;
      const SearchCost so_far = slots_[slot].cost;
      graph.for_each_edge(next.node, [&](SearchNode neighbour, SearchCost cost) {
        overflowed_ = !reach(graph, neighbour, so_far + cost, slot) || overflowed_;
      });
    }
    if (overflowed_ && result.outcome == SearchOutcome::unreachable) {
      result.outcome = SearchOutcome::partial;
    }
    result.cost = slots_[best_].cost;
    result.path = path_to(best_);
    return result;
  }

 private:
  static constexpr std::uint32_t no_slot = ~0U;

  struct Slot {
    SearchNode node = 0;
    SearchCost cost = 0;
    std::uint32_t parent = no_slot;
    std::uint32_t search = 0;  ///< the search that wrote it; slots of earlier ones are free
    bool closed = false;
  };

  struct Open {
    std::uint64_t key;  ///< f, then h
    SearchNode node;

    [[nodiscard]] SearchCost estimate() const { return static_cast<SearchCost>(key); }

    /// Reversed, because the standard heap keeps its greatest element on top.
    friend bool operator<(const Open& a, const Open& b) {
      return a.key != b.key ? a.key > b.key : a.node > b.node;
    }
  };

  void begin() {
    if (slots_.empty() || ++search_ == 0) {
      slots_.assign(std::bit_ceil(2 * std::size_t{max_nodes_}), {});
      open_.reserve(max_nodes_);
      search_ = 1;
    }
    open_.clear();
    discovered_ = 0;
    overflowed_ = false;
    best_estimate_ = ~SearchCost{0};
  }

  /// Returns the slot that holds `node`, or a free one. Close ids probe close slots first.
  [[nodiscard]] std::uint32_t slot_of(SearchNode node) const {
    constexpr std::uint64_t scatter = 0x9E3779B97F4A7C15U;
    const std::uint64_t mask = slots_.size() - 1;
    std::uint64_t slot = (node + (((node >> 20U) * scatter) >> 32U)) & mask;
    while (slots_[slot].search == search_ && slots_[slot].node != node) {
      slot = (slot + (((node * scatter) >> 32U) | 1U)) & mask;
    }
    return static_cast<std::uint32_t>(slot);
  }

  /// Records a path to `node` if it is the cheapest so far. Returns false when the table is full.
  template <class Graph>
  bool reach(Graph& graph, SearchNode node, SearchCost cost, std::uint32_t parent) {
    Slot& slot = slots_[slot_of(node)];
    if (slot.search == search_) {
      if (slot.closed || slot.cost <= cost) {
        return true;
      }
    } else if (discovered_ == max_nodes_) {
      return false;
    } else {
      ++discovered_;
    }
    slot = {node, cost, parent, search_};
    const std::uint64_t estimate = graph.estimate(node);
    push({((cost + estimate) << 32U) | estimate, node});
    return true;
  }

  void push(const Open& entry) {
    open_.push_back(entry);
    std::push_heap(open_.begin(), open_.end());
  }

  Open pop() {
    std::pop_heap(open_.begin(), open_.end());
    const Open cheapest = open_.back();
    open_.pop_back();
    return cheapest;
  }

  std::span<const SearchNode> path_to(std::uint32_t slot) {
    path_.clear();
    for (; slot != no_slot; slot = slots_[slot].parent) {
      path_.push_back(slots_[slot].node);
    }
    std::reverse(path_.begin(), path_.end());
    return path_;
  }

  std::uint32_t max_nodes_;
  std::uint32_t discovered_ = 0;
  std::uint32_t search_ = 0;
  bool overflowed_ = false;
  std::uint32_t best_ = 0;  ///< the slot of the node with the lowest estimate so far
  SearchCost best_estimate_ = 0;
  std::vector<Slot> slots_;  ///< a hash table, at most half full
  std::vector<Open> open_;
  std::vector<SearchNode> path_;
};

}  // namespace lockstep
