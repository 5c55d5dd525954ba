#pragma once

// The searches of walkers that take more than one tick's budget.

#include <optional>
#include <vector>

#include "core/base/ids.h"
#include "core/world/nav/grid_search.h"

namespace lockstep {

/// A search that is under way. Its query and its progress determine its open and closed nodes, so
/// those are not state: after a restore they are found again by repeating the search so far.
struct LongSearch {
  EntityId body{};
  Point3 from;
  Point3 to;
  std::optional<Vec2> avoid;
  float avoid_radius = 0.0F;  ///< m
  std::vector<Disc> shunned;
  bool climbs = true;
  std::uint32_t expanded = 0;
  bool searched_back = false;  ///< whether it has checked that the goal is no island
  bool asked = true;           ///< this tick; the search of a body that stops asking is dropped
  LOCKSTEP_FIELDS(body, from, to, avoid, avoid_radius, shunned, climbs, expanded, searched_back,
                  asked)

  [[nodiscard]] GridQuery query() const { return {from, to, avoid, avoid_radius, shunned, climbs}; }
};

/// Runs the searches of walkers, one budget at a time. Only `running` is state.
class LongSearches {
 public:
  LongSearches(NavGraph& graph, const NavTuning& tuning);

  /// Drops the searches that nobody asked for in the last tick.
  void begin_tick();

  /// Returns the search of `body`, or null.
  LongSearch* find(EntityId body);

  /// Spends one budget on a new search, which is kept if `body` is somebody and more would help.
  void start(EntityId body, const GridQuery& query, NavPath& path);

  /// Spends one budget on a search, whose body is now at `from`. It is dropped when it ends.
  void resume(LongSearch& search, Point3 from, NavPath& path);

  std::vector<LongSearch> running;

 private:
  /// The nodes of a search, as far as `holds` says.
  struct Scratch {
    AStar astar;
    LongSearch holds;
  };

  /// Returns scratch that no running search needs.
  Scratch& spare_scratch();
  Scratch* scratch_of(const LongSearch& search);

  NavGraph& graph_;
  const NavTuning& tuning_;
  std::vector<Scratch> scratch_;
};

}  // namespace lockstep
