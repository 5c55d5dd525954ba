#include <algorithm>

#include "core/world/pavements/pavements.h"

namespace lockstep {
namespace {

constexpr std::uint32_t route_budget = 6000;  // expansions: under a millisecond
constexpr std::size_t route_cache_size = 4096;
constexpr float cost_per_metre = 100.0F;

struct PavementSearch {
  const std::vector<PavementNode>& nodes;
  std::uint32_t goal;

  [[nodiscard]] bool is_goal(SearchNode node) const { return node == goal; }

  [[nodiscard]] SearchCost estimate(SearchNode node) const {
    return static_cast<SearchCost>(cost_per_metre *
                                   distance(nodes[node].place.at, nodes[goal].place.at));
  }

  /// Costs are rounded up and estimates down, so every step of a route gets closer to the goal.
  template <class Visit>
  void for_each_edge(SearchNode node, Visit&& visit) const {
    for (const PavementLink& link : nodes[node].links) {
      visit(link.to, static_cast<SearchCost>(cost_per_metre * link.length) + 2);
    }
  }
};

}  // namespace

PavementRoutes::PavementRoutes(const Pavements& pavements)
    : pavements_(pavements), search_(route_budget + route_budget / 4), cache_(route_cache_size) {}

const PavementLink* PavementRoutes::next_toward(std::uint32_t from, std::uint32_t goal) {
  const std::vector<PavementNode>& nodes = pavements_.nodes;
  if (from == goal || nodes[from].component != nodes[goal].component) {
    return nullptr;
  }
  // Only a route's first link is cached. Among routes of equal length, a search from its second
  // node might choose another, and the answer would then depend on earlier queries.
  CacheEntry& cached = cache_[(from + std::size_t{goal} * 61) % route_cache_size];
  if (cached.from != from || cached.goal != goal) {
    const SearchResult way = search_.search(PavementSearch{nodes, goal}, from, route_budget);
    cached = {from, goal};
    if (way.outcome == SearchOutcome::complete) {
      cached.link = std::ranges::find(nodes[from].links, way.path[1], &PavementLink::to);
    }
  }
  return cached.link;
}

}  // namespace lockstep
