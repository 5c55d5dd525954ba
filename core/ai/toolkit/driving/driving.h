#pragma once

// Drives a vehicle to a goal, for any driver that is not traffic. The brain picks the goal; this
// plans the route and produces the input.

#include "core/ai/toolkit/navigation/nav_context.h"
#include "core/base/inline_vector.h"

namespace lockstep {

struct DriveGoal {
  Point3 place;
  Vec2 velocity;       ///< m/s, of a target there
  float gap = 0.0F;    ///< m to keep between centres; raised to clear `vehicle`
  EntityId vehicle{};  ///< the car that is there, if it is in sight
};

/// How fast and how aggressively to drive.
struct DriveStyle {
  float speed_share = 1.0F;  ///< of the top speed
  bool handbrake = false;    ///< in sharp bends
  bool boost = false;        ///< on straights
  Tick repath_ticks = 30;
  bool ram = false;                ///< ram the goal's vehicle instead of keeping the gap
  bool pit = false;                ///< ram its rear quarter: a PIT manoeuvre
  std::span<const Disc> keep_out;  ///< areas that it stays out of
};

/// The line on which a driver keeps clear of things.
struct Swerve {
  float aside = 0.0F;  ///< m to the right of its route
  float pace = 0.0F;   ///< m/s at which that line was found to be clear
  LOCKSTEP_FIELDS(aside, pace)
};

LOCKSTEP_ENUM(Manoeuvre, follow, ram, back_off, back_round, reverse_out)

struct DriveRoute {
  RouteKind kind = RouteKind::none;
  InlineVector<Vec2, 48> points;  ///< the car is between the first two
  float beyond = 0.0F;            ///< m of route past the last stored point
  Vec2 aimed;                     ///< the goal when it was planned
  Tick due = 0;                   ///< when to replan
  bool ends_short = false;        ///< whether the last plan failed to reach the goal
  LOCKSTEP_FIELDS(kind, points, beyond, aimed, due, ends_short)
};

/// The state that a brain keeps for `drive_to`. Any value is valid, and the default is a fresh
/// start.
struct DriveState {
  DriveRoute route;
  Manoeuvre manoeuvre = Manoeuvre::follow;
  Tick until = 0;        ///< when the manoeuvre ends; in `follow`, when it may back round again
  std::int8_t side = 1;  ///< the steering side in reverse, or the side that a PIT comes from
  Tick stalling = 0;     ///< how long it has tried to move and failed
  InlineVector<Tick, 3> stalls;  ///< the ticks of the latest stalls
  bool at_end = false;           ///< whether it has gone as far as its route and gap allow
  Swerve swerve;
  Tick held_up = 0;  ///< how long it has stood for a vehicle or a person
  LOCKSTEP_FIELDS(route, manoeuvre, until, side, stalling, stalls, at_end, swerve, held_up)

  /// Returns whether the car has stalled three times in a short while, and so is unlikely to get
  /// free.
  [[nodiscard]] bool is_stuck() const { return stalls.size() == stalls.max_size(); }

  /// Returns whether the car is at the end of a route that does not reach the goal.
  [[nodiscard]] bool stopped_short() const { return route.ends_short && at_end; }
};

/// Returns this tick's input toward `goal`, round whatever is in the way. It sets only the
/// throttle, steering, handbrake and boost.
Input drive_to(DriveState& drive, const Vehicle& car, const DriveGoal& goal,
               const DriveStyle& style, const NavContext& nav);

/// Returns the input that brakes to rest and holds the car there.
Input brake_to_stop(const Vehicle& car, const Sim& sim);

}  // namespace lockstep
