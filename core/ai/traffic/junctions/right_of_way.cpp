#include "core/ai/traffic/junctions/right_of_way.h"

#include <algorithm>

#include "core/ai/toolkit/driving/car_following.h"
#include "core/ai/traffic/junctions/gap_acceptance.h"
#include "core/ai/traffic/junctions/passage.h"
#include "core/ai/traffic/junctions/wide_turns.h"
#include "core/ai/traffic/junctions/yielding.h"
#include "core/ai/traffic/routing/planning.h"
#include "core/ai/traffic/stops/kerb_stops.h"

namespace lockstep::traffic {
namespace {

/// Returns whether to stop for the light. The decision at amber is made once: stopping releases the
/// passage, and going on commits to it. At red, a car goes on only if it could not stop in an
/// emergency.
bool stops_for_light(Driver& self, std::size_t leg, const Passage& passage, const Car& car,
                     const Tuning& tuning) {
  const SignalColour colour = passage.colour();
  if (colour == SignalColour::green || colour == SignalColour::flashing) {
    return false;
  }
  Route& route = self.route;
  const bool committed = leg < route.committed;
  // A driver who is speeding up has first to come off the throttle.
  const float lifting = max(self.accel_command, 0.0F) / tuning.drive.max_jerk;
  const float speed = car.speed + 0.5F * self.accel_command * lifting;
  const float room =
      passage.distance() - tuning.drive.stop_short - speed * (tuning.drive.foot_lag + lifting);
  const float needed = braking_needed(speed, 0.0F, room);
  if (colour == SignalColour::red) {
    return needed <= (committed ? tuning.junction.amber_brake : tuning.drive.emergency_brake);
  }
  if (!committed && needed <= tuning.junction.amber_brake) {
    return true;
  }
  route.committed = std::max(route.committed, static_cast<std::uint8_t>(leg + 1));
  return false;
}

void release_unusable_claims(Driver& self, const Car& car, const TrafficContext& context) {
  Route& route = self.route;
  const float room = waiting_length(car.spec->length, context.tuning.drive);
  for (std::size_t leg = route.current; leg < route.cleared; ++leg) {
    const Track& lane = context.tracks[route.tracks[leg]];
    if (lane.is_turn || (leg > 0 && !can_wait_on(lane, room))) {
      continue;
    }
    Passage passage(self, car, context, leg);
    if (passage.distance() > 0.0F &&
        ((!self.fright && stops_for_light(self, leg, passage, car, context.tuning)) ||
         passage.is_behind_another())) {
      route.cleared = static_cast<std::uint8_t>(leg);
      route.committed = std::min(route.committed, route.cleared);
    }
  }
}

Precedents request_passage(Passage& passage, Driver& self, const Car& car,
                           const TrafficContext& context) {
  if (passage.is_behind_another()) {
    return {HoldReason::behind_another};
  }
  if (self.fright) {
    return {HoldReason::none};
  }
  const SignalColour colour = passage.colour();
  if (!self.arrived && colour == SignalColour::flashing && passage.has_stop_sign() &&
      (car.speed >= standing_speed ||
       (passage.distance() - car.held_back > context.tuning.drive.min_gap && !self.overtaking))) {
    return {HoldReason::stop_sign};
  }
  self.arrived = self.arrived.value_or(context.now);
  if (colour == SignalColour::amber || colour == SignalColour::red) {
    self.excused = context.now;
    return {HoldReason::red};
  }
  if (passage.is_full()) {
    return {HoldReason::full};
  }
  const HoldReason wide = hold_for_wide_turns(self, car, passage, context);
  return wide == HoldReason::none ? weigh_rivals(self, car, passage, context) : Precedents{wide};
}

/// Returns true once a second, after a long enough wait for a blocked exit.
bool tries_another_way(const Driver& self, const Car& car, HoldReason hold,
                       const TrafficContext& context) {
  const JunctionTuning& tuning = context.tuning.junction;
  const Tick waited = context.now - self.arrived.value_or(context.now);
  // A long vehicle may have to wait a whole cycle of the lights for the turn that it needs.
  const bool needs_its_turn = car.size == VehicleSize::bus && (self.errand || self.toward) &&
                              self.trouble.held < to_ticks(tuning.patience);
  return waited % ticks_per_second < context.elapsed && !self.trip && !needs_its_turn &&
         ((hold == HoldReason::full && waited >= to_ticks(tuning.other_way)) ||
          (hold == HoldReason::others_first && self.trouble.held >= to_ticks(tuning.patience)));
}

/// Draws another exit, and keeps it only if it is closer to being free, since the other cars have
/// been making room for the old one.
[[gnu::noinline]] Precedents try_another_way(Driver& self, const Car& car, HoldReason hold,
                                             const TrafficContext& context) {
  const Route before = self.route;
  const TrackId way_out = before.tracks[Passage(self, car, context, before.cleared).last() - 1];
  self.route.tracks.truncate(before.cleared + 1U);
  ++self.route.turns_taken;  // for a new draw
  self.route.exit_lanes = 0;
  plan_ahead(self, car, context, way_out);
  Passage other(self, car, context, before.cleared);
  const Precedents other_way = request_passage(other, self, car, context);
  if (other_way.hold == HoldReason::none ||
      (hold == HoldReason::full && other_way.hold == HoldReason::others_first)) {
    return other_way;
  }
  self.route = before;
  return {hold};
}

}  // namespace

HoldReason update_right_of_way(Driver& self, Car& car, const TrafficContext& context) {
  Route& route = self.route;
  if (!self.overtaking) {
    release_unusable_claims(self, car, context);
  }
  if (!self.after.empty()) {
    drop_cleared_predecessors(self, car, context);
  }
  route.wished = 0;
  const float to_line = distance_to_line(route, context.tracks, route.cleared) - car.nose;
  car.held_back = to_line < car.horizon ? held_back_for_wide_turns(self, car, context) : 0.0F;
  if (self.is_parked() || distance_to_stop(self, car, context.tracks) ||
      to_line - car.held_back > car.arrival) {
    return HoldReason::none;
  }
  if (route.cleared + 1U == route.tracks.size()) {
    return HoldReason::end_of_route;
  }
  Passage first_choice(self, car, context, route.cleared);
  Precedents answer = request_passage(first_choice, self, car, context);
  if (std::abs(car.speed) < standing_speed && tries_another_way(self, car, answer.hold, context)) {
    answer = try_another_way(self, car, answer.hold, context);
  }
  const HoldReason hold = answer.hold;
  const Passage passage(self, car, context, route.cleared);
  // Otherwise the cars with the other green could take every place that comes free, cycle after
  // cycle.
  const bool passed_over = hold == HoldReason::red && has_priority_by_waiting(self, context);
  route.wishes_room = hold == HoldReason::full || (passed_over && !is_let_in(self, context));
  route.wishes_gap = hold == HoldReason::no_gap;
  if (hold == HoldReason::others_first || hold == HoldReason::full || passed_over ||
      route.wishes_gap) {
    route.wished = static_cast<std::uint8_t>(passage.last());
  } else if (hold == HoldReason::none) {
    const std::size_t first = route.cleared + 1U;
    route.cleared = static_cast<std::uint8_t>(passage.last());
    context.occupancy.add_legs(self, car, first, route.cleared, Presence::driving);
    if (car.size == VehicleSize::bus) {
      context.occupancy.add_intentions(self, car, context.lights, context.now);
    }
    self.after = answer.after;
    self.arrived.reset();
    self.trouble.held = 0;
  }
  return hold;
}

}  // namespace lockstep::traffic
