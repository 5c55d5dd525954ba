#pragma once

// The path planner that all brains share, with its per-tick budget.

#include <optional>
#include <vector>

#include "core/ai/toolkit/navigation/long_searches.h"
#include "core/base/ids.h"
#include "core/base/tick.h"

namespace lockstep {

/// A body that is waiting for its turn to plan.
struct PlanRequest {
  EntityId body{};
  Tick waited = 0;
  bool asked = true;  ///< this tick; a body that stops asking loses its place
  LOCKSTEP_FIELDS(body, waited, asked)
};

/// Selects the nav grid that a query uses.
LOCKSTEP_ENUM(NavAgentKind, person, car)

/// How a car's route was planned: as a straight line, along the roads, or over the nav grid.
LOCKSTEP_ENUM(RouteKind, none, straight, roads, grid)

/// Owns the nav grids and the search, and rations the plans of each tick. It costs nothing until it
/// is used. Only `waiting` and the running searches are state; the rest is scratch and cache.
class Planner {
 public:
  Planner(const World& world, const NavTuning& tuning);

  /// Call it once a tick, before any brain thinks.
  void begin_tick();

  /// Returns whether `body` may plan now: the longest wait goes first, then the lowest id. If not,
  /// it must ask again next tick. Once this tick's searches have been expensive, only the head of
  /// the queue may plan.
  bool grant(EntityId body);

  /// Plans a path on foot, across floors. The result is valid until the next plan.
  const NavPath& plan_walk(const GridQuery& query) { return plan_walk(EntityId::none, query).path; }

  struct WalkPlan {
    const NavPath& path;     ///< valid until the next plan
    Point3 goal;             ///< that of the query with which the search began
    std::uint32_t expanded;  ///< over all of its ticks
    bool is_final;           ///< if not, the body should plan again as soon as it may
  };

  /// The same for a body whose search continues over later calls if its budget runs out. Until it
  /// ends, only the start of `query` is used.
  WalkPlan plan_walk(EntityId body, const GridQuery& query);

  /// Returns whether `body` has a search to continue.
  bool is_searching(EntityId body) { return searches_.find(body) != nullptr; }

  struct CarPlan {
    RouteKind kind;
    const NavPath& path;  ///< starts at or beside the car; valid until the next plan
  };

  /// Plans a route along the roads if they are suitable, and otherwise over the car's grid.
  CarPlan plan_drive(Point3 from, Vec2 forward, Point3 to, std::span<const Disc> shunned = {});

  // These queries do not count as plans, and need no grant.

  /// Returns whether the straight line stays on flat, free ground.
  bool line_clear(NavAgentKind agent, Vec2 from, Vec2 to);

  /// Returns whether a person can walk straight there, by the level's exact shapes.
  [[nodiscard]] bool can_step_to(Point3 from, Point3 to) const {
    return person_graph_.can_step_to(from, to);
  }

  /// Returns whether a person can get there at all, counting ladders and lifts. It may take tens of
  /// milliseconds, and returns `partial` if the points are too far apart to tell.
  SearchOutcome reach(Point3 from, Point3 to);

  /// Builds both nav grids around a point up front, so that the first plans there do not stall a
  /// tick. It changes no result.
  void warm(Vec2 centre, float radius);

  /// State: the searches that are under way.
  std::vector<LongSearch>& searches() { return searches_.running; }
  [[nodiscard]] const std::vector<LongSearch>& searches() const { return searches_.running; }

  std::vector<PlanRequest> waiting;  ///< state, in the order of service

 private:
  /// Returns the floor that a body at `place` stands on, or is climbing to.
  [[nodiscard]] Point3 floor_for(Point3 place) const;

  const World& world_;
  NavTuning tuning_;
  NavGraph person_graph_;
  NavGraph car_graph_;
  LongSearches searches_{person_graph_, tuning_};
  AStar astar_;  ///< for cars
  NavPath grid_path_;
  NavPath road_path_;
  std::size_t reserved_ = 0;  ///< how many at the head of `waiting` may plan this tick
  std::size_t spare_ = 0;     ///< plans left this tick for bodies that are not queued
  EntityId first_{};          ///< the body that has waited longest
  std::uint32_t spent_ = 0;   ///< expansions, this tick
};

}  // namespace lockstep
