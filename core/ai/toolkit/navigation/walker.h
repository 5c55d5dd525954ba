#pragma once

// Moves a character on foot to a goal. The brain picks the goal; this plans the path, avoids
// obstacles, recovers when stuck, and produces the input.

#include <optional>

#include "core/ai/toolkit/navigation/nav_context.h"
#include "core/base/inline_vector.h"

namespace lockstep {

struct AvoidTuning;

/// How to walk: speed, replanning and avoidance.
struct WalkStyle {
  bool run = false;
  bool jumps = false;  ///< jump if a sidestep has not freed it
  Tick repath_ticks = 30;
  float pace = 1.0F;   ///< fraction of a full stick
  EntityId ignored{};  ///< the character or vehicle that it walks to, and so does not avoid
  std::span<const Disc> shunned{};      ///< areas that its paths avoid where possible
  bool smooth = false;                  ///< whether its paths are rounded
  const AvoidTuning* avoids = nullptr;  ///< if set, avoids characters by time to collision
};

/// Returns the style in which a body moves at `pace` m/s.
WalkStyle style_for_speed(const Sim& sim, const Character& body, float pace, EntityId ignored = {});

/// The recovery that a stuck walker tried last.
LOCKSTEP_ENUM(UnstuckAction, none, sidestep, jump, plan_around)

/// The state for detecting that a walker is stuck, and for recovering.
struct StuckState {
  Vec2 mark;  ///< where it was at `marked`
  Tick marked = 0;
  Tick pushed = 0;  ///< the last tick at which it wanted to move
  UnstuckAction remedy = UnstuckAction::none;
  Tick stuck_at = 0;
  Vec2 spot;                    ///< the position of the obstacle at `stuck_at`
  std::int8_t side = 0;         ///< the side on which it is passing an obstacle; 1 is right
  std::int8_t last_side = 0;    ///< the last non-zero `side`
  std::uint8_t turnabouts = 0;  ///< changes of side near `turned_at`
  Vec2 turned_at;
  LOCKSTEP_FIELDS(mark, marked, pushed, remedy, stuck_at, spot, side, last_side, turnabouts,
                  turned_at)
};

/// The state that a brain keeps for `walk_to`. Any value is valid, and the default is a fresh
/// start.
struct WalkState {
  InlineVector<Point3, 16> path;  ///< the waypoints ahead
  std::optional<Point3> aimed;    ///< the goal of the last plan
  Tick due = 0;                   ///< when to replan
  bool to_goal = false;           ///< whether the last waypoint is the goal
  bool ends_short = false;        ///< whether the last plan failed to reach the goal
  StuckState headway;
  LOCKSTEP_FIELDS(path, aimed, due, to_goal, ends_short, headway)

  /// Returns whether `goal` is unreachable and the walker has got as close as it can.
  [[nodiscard]] bool is_cut_off_from(Point3 goal) const {
    return ends_short && path.empty() && aimed == goal;
  }
};

// These two set only the stick, `run`, the jump and the climbing actions of an input. `body` must
// be on foot.

/// Walks to the floor at or below `goal`, or as close as possible, and stops there.
Input walk_to(WalkState& walk, const Character& body, Point3 goal, const WalkStyle& style,
              const NavContext& nav);

/// Walks along a unit vector without a plan, steering round the walls, vehicles and characters that
/// its whiskers find.
Input walk_along(WalkState& walk, const Character& body, Vec2 direction, const WalkStyle& style,
                 const NavContext& nav);

/// Returns the input that gives a character on foot that velocity, up to its running speed.
Input input_for_velocity(const Sim& sim, const Character& self, Vec2 velocity);

}  // namespace lockstep
