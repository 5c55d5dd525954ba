#pragma once

// How anyone on foot gets somewhere. The brain says where; these give the stick.

#include <optional>

#include "core/ai/toolkit/navigation/nav_context.h"
#include "core/base/inline_vector.h"

namespace lockstep {

struct AvoidTuning;

struct WalkStyle {
  bool run = false;
  bool jumps = false;  ///< when a sidestep has not freed it
  Tick repath_ticks = 30;
  float pace = 1.0F;                ///< share of a full stick
  EntityId ignored{};               ///< the person or the car that it goes to, and so not around
  std::span<const Disc> shunned{};  ///< its plans keep out of these where they can
  bool smooth = false;              ///< whether its paths are rounded
  const AvoidTuning* avoids = nullptr;  ///< people by time to collision, in place of its rays
};

/// The style in which a body goes at `pace` m/s.
WalkStyle style_for_speed(const Sim& sim, const Character& body, float pace, EntityId ignored = {});

/// What a stuck walker tried last.
LOCKSTEP_ENUM(UnstuckAction, none, sidestep, jump, plan_around)

/// Whether a walker gets on, and what it does when it does not.
struct StuckState {
  Vec2 mark;  ///< where it was at `marked`
  Tick marked = 0;
  Tick pushed = 0;  ///< the last tick at which it wanted to move
  UnstuckAction remedy = UnstuckAction::none;
  Tick stuck_at = 0;
  Vec2 spot;                    ///< what stuck it then
  std::int8_t side = 0;         ///< that it is going round something by: 1 is the right
  std::int8_t last_side = 0;    ///< the same, kept after that
  std::uint8_t turnabouts = 0;  ///< changes of side near `turned_at`
  Vec2 turned_at;
  LOCKSTEP_FIELDS(mark, marked, pushed, remedy, stuck_at, spot, side, last_side, turnabouts,
                  turned_at)
};

/// A walker's state. Any value is valid, and the default is a fresh start.
struct WalkState {
  InlineVector<Point3, 16> path;  ///< the waypoints ahead
  std::optional<Point3> aimed;    ///< the goal of the last plan
  Tick due = 0;                   ///< the next plan
  bool to_goal = false;           ///< whether the last waypoint is the goal
  bool ends_short = false;        ///< whether the last plan found no way all the way
  StuckState headway;
  LOCKSTEP_FIELDS(path, aimed, due, to_goal, ends_short, headway)

  /// Whether there is no way to `goal`, and it has come as near as it can.
  [[nodiscard]] bool is_cut_off_from(Point3 goal) const {
    return ends_short && path.empty() && aimed == goal;
  }
};

// Both set the stick, `run` and the jump of an input, and nothing else. `body` is on foot.

/// Goes to the floor at or under `goal`, or as near as it can, and stops there.
Input walk_to(WalkState& walk, const Character& body, Point3 goal, const WalkStyle& style,
              const NavContext& nav);

/// Heads along a unit vector with no plan, around the walls, cars and people that its rays find.
Input walk_along(WalkState& walk, const Character& body, Vec2 direction, const WalkStyle& style,
                 const NavContext& nav);

/// The stick of someone on foot who wants that velocity, as far as its body can.
Input input_for_velocity(const Sim& sim, const Character& self, Vec2 velocity);

}  // namespace lockstep
