#include "core/ai/toolkit/navigation/planner.h"

#include <algorithm>

#include "core/world/nav/grid_lines.h"
#include "core/world/nav/road_search.h"

namespace lockstep {
namespace {

constexpr std::uint32_t nodes_per_expansion = 4;  // node slots per expansion of the budget
constexpr float jump_height = 1.2F;  // m: anybody higher above the floor is not just jumping
constexpr std::uint32_t reach_budget = 100'000;

}  // namespace

Planner::Planner(const World& world, const NavTuning& tuning)
    : world_(world),
      tuning_(tuning),
      person_graph_(world, {tuning.person_clearance, tuning.step, tuning.head_height, false,
                            tuning.squeeze.value}),
      car_graph_(world, {tuning.car_clearance, tuning.step, headroom, true, std::nullopt,
                         tuning.car_grade}),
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
  searches_.begin_tick();
}

bool Planner::grant(EntityId body) {
  if (LongSearch* search = searches_.find(body)) {
    search->asked = true;
  }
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

Point3 Planner::floor_for(Point3 place) const {
  const Point3 below{place.at, world_.surface_at(place.at, place.y, tuning_.step)};
  for (const Climb& climb : world_.climbs) {
    const float reach = distance(climb.shaft, climb.high.at) + tuning_.person_clearance;
    if (place.y > below.y + jump_height && place.y > climb.low.y &&
        place.y <= climb.high.y + tuning_.step && within(place.at, climb.shaft, reach)) {
      return climb.high;
    }
  }
  return below;
}

Planner::WalkPlan Planner::plan_walk(EntityId body, const GridQuery& query) {
  GridQuery floors = query;
  floors.from.y = world_.surface_at(query.from.at, query.from.y, tuning_.step);
  Point3 goal = query.to;
  std::uint32_t before = 0;
  if (LongSearch* search = searches_.find(body)) {
    goal = search->to;
    before = search->expanded;
    searches_.resume(*search, floors.from, grid_path_);
  } else {
    floors.to = floor_for(query.to);
    searches_.start(body, floors, grid_path_);
  }
  spent_ += grid_path_.expansions;
  return {grid_path_, goal, before + grid_path_.expansions, !is_searching(body)};
}

Planner::CarPlan Planner::plan_drive(Point3 from, Vec2 forward, Point3 to,
                                     std::span<const Disc> shunned) {
  find_road_path(world_, astar_, tuning_, {from, forward, to, shunned}, road_path_);
  spent_ += road_path_.expansions;
  const bool by_road = road_path_.outcome != SearchOutcome::unreachable;
  const Point3 goal{to.at, world_.surface_at(to.at, to.y, tuning_.step)};
  const bool on_the_ground = max(std::abs(from.y), std::abs(goal.y)) <= tuning_.step;
  if (by_road && (!on_the_ground ||
                  road_path_.length_from(from.at) <= tuning_.detour * distance(from.at, to.at))) {
    return {RouteKind::roads, road_path_};
  }
  from.y = world_.surface_at(from.at, from.y, tuning_.step);
  GridSearch(car_graph_, tuning_, {.from = from, .to = goal, .shunned = shunned})
      .start(astar_, static_cast<std::uint32_t>(tuning_.expansions), grid_path_);
  spent_ += grid_path_.expansions;
  if (by_road && grid_path_.outcome != SearchOutcome::complete) {
    return {RouteKind::roads, road_path_};
  }
  grid_path_.points.insert(grid_path_.points.begin(), from);
  return {RouteKind::grid, grid_path_};
}

bool Planner::line_clear(NavAgentKind agent, Vec2 from, Vec2 to) {
  return line_is_clear((agent == NavAgentKind::car ? car_graph_ : person_graph_).grid, from, to);
}

SearchOutcome Planner::reach(Point3 from, Point3 to) {
  return check_reachability(person_graph_, tuning_, from, to, reach_budget);
}

void Planner::warm(Vec2 centre, float radius) {
  person_graph_.warm(bounds_around(centre, radius));
  car_graph_.warm(bounds_around(centre, radius));
}

}  // namespace lockstep
