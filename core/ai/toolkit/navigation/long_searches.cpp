#include "core/ai/toolkit/navigation/long_searches.h"

#include <algorithm>
#include <tuple>

namespace lockstep {
namespace {

constexpr std::size_t max_long_searches = 8;  // each needs about 3 MB

bool is_same_search(const LongSearch& a, const LongSearch& b) {
  const auto key = [](const LongSearch& each) {
    return std::tie(each.body, each.from, each.to, each.avoid, each.avoid_radius, each.shunned,
                    each.climbs, each.expanded);
  };
  return key(a) == key(b);
}

}  // namespace

LongSearches::LongSearches(NavGraph& graph, const NavTuning& tuning)
    : graph_(graph), tuning_(tuning) {}

void LongSearches::begin_tick() {
  std::erase_if(running, [](const LongSearch& each) { return !each.asked; });
  for (LongSearch& each : running) {
    each.asked = false;
  }
}

LongSearch* LongSearches::find(EntityId body) {
  const auto found = std::ranges::find(running, body, &LongSearch::body);
  return found != running.end() ? &*found : nullptr;
}

LongSearches::Scratch* LongSearches::scratch_of(const LongSearch& search) {
  const auto found = std::ranges::find_if(
      scratch_, [&](const Scratch& each) { return is_same_search(each.holds, search); });
  return found != scratch_.end() ? &*found : nullptr;
}

LongSearches::Scratch& LongSearches::spare_scratch() {
  for (Scratch& each : scratch_) {
    const LongSearch* owner = find(each.holds.body);
    if (owner == nullptr || !is_same_search(*owner, each.holds)) {
      each.holds.body = EntityId::none;
      return each;
    }
  }
  // A short search discovers several nodes for each that it expands, and a long one few more.
  const auto nodes = std::max(4 * tuning_.expansions, 5 * tuning_.longest_search / 4);
  return scratch_.emplace_back(Scratch{AStar(static_cast<std::uint32_t>(nodes))});
}

void LongSearches::start(EntityId body, const GridQuery& query, NavPath& path) {
  Scratch& scratch = spare_scratch();
  GridSearch search(graph_, tuning_, query);
  search.start(scratch.astar, static_cast<std::uint32_t>(tuning_.expansions), path);
  if (body != EntityId::none && path.outcome == SearchOutcome::partial && search.has_goal() &&
      tuning_.longest_search > tuning_.expansions && running.size() < max_long_searches) {
    running.push_back({body,
                       query.from,
                       query.to,
                       query.avoid,
                       query.avoid_radius,
                       {query.shunned.begin(), query.shunned.end()},
                       query.climbs,
                       path.expansions});
    scratch.holds = running.back();
  }
}

void LongSearches::resume(LongSearch& search, Point3 from, NavPath& path) {
  const auto budget = static_cast<std::uint32_t>(tuning_.expansions);
  const auto longest = static_cast<std::uint32_t>(tuning_.longest_search);
  GridSearch grid(graph_, tuning_, search.query());
  std::optional<SearchResult> back;
  if (grid.has_goal() && !std::exchange(search.searched_back, true)) {
    back = grid.search_back(spare_scratch().astar, budget);
  }
  Scratch* scratch = scratch_of(search);
  if (scratch == nullptr) {
    scratch = &spare_scratch();
    grid.start(scratch->astar, std::min(search.expanded, longest), path);
    // GCOVR_EXCL_START: a snapshot that does not fit this level or this tuning
    if (path.outcome != SearchOutcome::partial || search.expanded >= longest) {
      running.erase(running.begin() + (&search - running.data()));
      return;
    }
    // GCOVR_EXCL_STOP
  }
  const std::uint32_t allowed = back ? 0 : std::min(budget, longest - search.expanded);
  grid.resume(scratch->astar, allowed, from, path);
  search.expanded += path.expansions;
  scratch->holds = search;
  const bool is_spent = search.expanded == longest || path.expansions < allowed;
  if (back) {
    path.expansions = back->expansions;
    path.outcome = back->outcome == SearchOutcome::unreachable ? back->outcome : path.outcome;
  }
  if (path.outcome != SearchOutcome::partial || is_spent) {
    running.erase(running.begin() + (&search - running.data()));
  }
}

}  // namespace lockstep
