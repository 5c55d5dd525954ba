#include "core/ai/toolkit/navigation/planner.h"

#include <algorithm>

#include "core/world/nav/grid_lines.h"
#include "core/world/nav/road_search.h"

namespace lockstep {
namespace {

constexpr std::uint32_t nodes_per_expansion = 4;  // node slots per expansion of the budget
constexpr std::uint32_t reach_budget = 100'000;

}  // namespace

Planner::Planner(const World& world, const NavTuning& tuning)
    : world_(world),
      tuning_(tuning),
      person_grid_(world, {tuning.person_clearance, tuning.step, tuning.head_height, false,
                           tuning.squeeze.value}),
      car_grid_(world, {tuning.car_clearance, tuning.step, headroom, true}),
      astar_(nodes_per_expansion * static_cast<std::uint32_t>(tuning.expansions)) {}

void Planner::begin_tick() {
  std::erase_if(waiting, [](const PlanRequest& request) { return !request.asked; });
  for (PlanRequest& request : waiting) {
    request = {request.body, request.waited + 1, false};
  }
  std::sort(waiting.begin(), waiting.end(), [](const PlanRequest& a, const PlanRequest& b) {
    return a.waited != b.waited ? a.waited > b.waited : a.body < b.body;
  });
  const auto plans = static_cast<std::size_t>(tuning_.plans_per_tick);
  reserved_ = std::min(plans, waiting.size());
  spare_ = plans - reserved_;
  first_ = waiting.empty() ? EntityId::none : waiting.front().body;
  spent_ = 0;
}

bool Planner::grant(EntityId body) {
  const auto request = std::find_if(waiting.begin(), waiting.end(),
                                    [&](const PlanRequest& each) { return each.body == body; });
  const bool busy = 2 * spent_ >= static_cast<std::uint32_t>(tuning_.expansions) && body != first_;
  if (request == waiting.end()) {
    if (busy || spare_ == 0) {
      waiting.push_back({body});
      return false;
    }
    --spare_;
    return true;
  }
  if (busy || static_cast<std::size_t>(request - waiting.begin()) >= reserved_) {
    request->asked = true;
    return false;
  }
  waiting.erase(request);
  --reserved_;
  return true;
}

const NavPath& Planner::plan_walk(GridQuery query) {
  for (Point3* end : {&query.from, &query.to}) {
    end->y = world_.surface_at(end->at, end->y, tuning_.step);
  }
  find_grid_path(person_grid_, astar_, tuning_, query, grid_path_);
  spent_ += grid_path_.expansions;
  return grid_path_;
}

Planner::CarPlan Planner::plan_drive(Point3 from, Vec2 forward, Point3 to,
                                     std::span<const Disc> shunned) {
  find_road_path(world_, astar_, tuning_, {from, forward, to, shunned}, road_path_);
  spent_ += road_path_.expansions;
  const bool by_road = road_path_.outcome != SearchOutcome::unreachable;
  const bool from_ground = std::abs(from.y) <= tuning_.step;
  const bool to_ground = std::abs(world_.surface_at(to.at, to.y, tuning_.step)) <= tuning_.step;
  if (by_road && (!from_ground || !to_ground ||
                  road_path_.length_from(from.at) <= tuning_.detour * distance(from.at, to.at))) {
    return {RouteKind::roads, road_path_};
  }
  find_grid_path(car_grid_, astar_, tuning_, {.from = {from.at}, .to = {to.at}, .shunned = shunned},
                 grid_path_);
  spent_ += grid_path_.expansions;
  if (by_road && grid_path_.outcome != SearchOutcome::complete) {
    return {RouteKind::roads, road_path_};
  }
  if (!to_ground && grid_path_.outcome == SearchOutcome::complete) {
    grid_path_.outcome = SearchOutcome::unreachable;  // it ends under the goal
  }
  grid_path_.points.insert(grid_path_.points.begin(), from);
  return {RouteKind::grid, grid_path_};
}

bool Planner::line_clear(NavAgentKind agent, Vec2 from, Vec2 to) {
  return line_is_clear(grid_of(agent), from, to);
}

SearchOutcome Planner::reach(Point3 from, Point3 to) {
  return check_reachability(person_grid_, from, to, reach_budget);
}

void Planner::warm(Vec2 centre, float radius) {
  person_grid_.warm(bounds_around(centre, radius));
  car_grid_.warm(bounds_around(centre, radius));
}

}  // namespace lockstep
