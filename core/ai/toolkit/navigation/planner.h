#pragma once

#include <optional>
#include <vector>

#include "core/base/ids.h"
#include "core/base/tick.h"
#include "core/world/nav/grid_search.h"

namespace lockstep {

/// Someone who asked for a plan and has not had it yet.
struct PlanRequest {
  EntityId body{};
  Tick waited = 0;
  bool asked = true;  ///< this tick; whoever stops asking loses its place
  LOCKSTEP_FIELDS(body, waited, asked)
};

/// Which grid a question is about.
LOCKSTEP_ENUM(NavAgentKind, person, car)

/// What a car's route follows.
LOCKSTEP_ENUM(RouteKind, none, straight, roads, grid)

/// Finds the way for every brain, and shares out the plans of a tick. It costs nothing until it is
/// asked. All but `waiting` is scratch and cache.
class Planner {
 public:
  Planner(const World& world, const NavTuning& tuning);

  /// Call it once a tick, before any brain thinks.
  void begin_tick();

  /// Whether `body` may plan now: the longest wait goes first, then the lowest id. If not, it asks
  /// again next tick. After long searches, only the first in the queue may.
  bool grant(EntityId body);

  /// A way on foot, from floor to floor. It lasts until the next plan.
  const NavPath& plan_walk(GridQuery query);

  struct CarPlan {
    RouteKind kind;
    const NavPath& path;  ///< from the start, or from abreast of it; it lasts until the next plan
  };

  /// A way by the roads where they serve, else over the car's grid.
  CarPlan plan_drive(Point3 from, Vec2 forward, Point3 to);

  // These are no plans, and need no grant.

  /// Whether the straight line keeps to flat, free ground.
  bool line_clear(NavAgentKind mover, Vec2 from, Vec2 to);

  /// Whether a person can get there at all, with ladders and lifts. It may take tens of
  /// milliseconds, and says `partial` when the two are too far apart to tell.
  SearchOutcome reach(Point3 from, Point3 to);

  /// Surveys both grids around a place now, so that the first plans there are as quick as later
  /// ones. It changes no result.
  void warm(Vec2 centre, float radius);

  std::vector<PlanRequest> waiting;  ///< state, in the order of service

 private:
  NavGrid& grid_of(NavAgentKind mover) {
    return mover == NavAgentKind::car ? car_grid_ : person_grid_;
  }

  const World& world_;
  NavTuning tuning_;
  NavGrid person_grid_;
  NavGrid car_grid_;
  AStar astar_;
  NavPath grid_path_;
  NavPath road_path_;
  std::size_t reserved_ = 0;  ///< of `waiting`, the first so many may plan this tick
  std::size_t spare_ = 0;     ///< plans of this tick that nobody waited for
  EntityId first_{};          ///< who has waited longest
  std::uint32_t spent_ = 0;   ///< expansions, this tick
};

}  // namespace lockstep
