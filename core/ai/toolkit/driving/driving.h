#pragma once

// How anyone who is not traffic drives somewhere. The brain says where; this works the car.

#include "core/ai/toolkit/navigation/nav_context.h"
#include "core/base/inline_vector.h"

namespace lockstep {

struct DriveGoal {
  Point3 place;
  Vec2 velocity;       ///< m/s, of a target there
  float gap = 0.0F;    ///< m to keep, between centres; behind `vehicle`, never less than fits
  EntityId vehicle{};  ///< the car that is there, if it is in sight
};

struct DriveStyle {
  float speed_share = 1.0F;  ///< of the top speed
  bool handbrake = false;    ///< in sharp bends
  bool boost = false;        ///< on straights
  Tick repath_ticks = 30;
  bool ram = false;  ///< the goal's vehicle, in place of keeping the gap
  bool pit = false;  ///< a ram goes for its rear quarter
};

LOCKSTEP_ENUM(Manoeuvre, follow, ram, back_off, back_round, reverse_out)

struct DriveRoute {
  RouteKind kind = RouteKind::none;
  InlineVector<Vec2, 48> points;  ///< the car is between the first two
  float beyond = 0.0F;            ///< m of the way that lie past the last
  Vec2 aimed;                     ///< the goal when it was planned
  Tick due = 0;                   ///< the next plan
  bool ends_short = false;        ///< whether the last plan found no way all the way
  LOCKSTEP_FIELDS(kind, points, beyond, aimed, due, ends_short)
};

/// A driver's state. Any value is valid, and the default is a fresh start.
struct DriveState {
  DriveRoute route;
  Manoeuvre manoeuvre = Manoeuvre::follow;
  Tick until = 0;        ///< when the manoeuvre ends; following, when it may back round again
  std::int8_t side = 1;  ///< that the wheels are turned to in reverse, or that a PIT comes from
  Tick stalling = 0;     ///< how long it has asked for speed and got none
  InlineVector<Tick, 3> stalls;  ///< when the last ones were
  bool at_end = false;           ///< whether it has come as far as its route and its gap allow
  LOCKSTEP_FIELDS(route, manoeuvre, until, side, stalling, stalls, at_end)

  /// Three stalls in a short time: the car will not get out of here.
  [[nodiscard]] bool is_stuck() const { return stalls.size() == stalls.max_size(); }

  /// It has driven all of a route that ends short of the goal.
  [[nodiscard]] bool stopped_short() const { return route.ends_short && at_end; }
};

/// Sets the pedals, the wheel, the handbrake and the boost of an input, and nothing else.
Input drive_to(DriveState& drive, const Vehicle& car, const DriveGoal& goal,
               const DriveStyle& style, const NavContext& nav);

/// Brakes to rest, and holds the car there.
Input brake_to_stop(const Vehicle& car, const Sim& sim);

}  // namespace lockstep
