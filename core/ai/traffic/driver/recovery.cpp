#include "core/ai/traffic/driver/recovery.h"

#include "core/ai/traffic/lanes/lane_change.h"
#include "core/ai/traffic/lanes/overtaking.h"
#include "core/sim/vehicles/drivetrain.h"

namespace lockstep::traffic {
namespace {

/// Returns whether the driver's queue has a good reason to stand. That ages as it passes down a
/// queue, so it stays valid for a second.
bool is_excused(const Driver& self, Tick now) {
  return self.excused > 0 && now - self.excused < ticks_per_second;
}

/// Returns whether a standing car is held by an obstacle, or at a line by other cars. Queuing
/// behind traffic does not count: the car at the head of the queue keeps the timer.
bool is_held(const Car& car, const Lookahead& lookahead, const DriverTuning& drive) {
  const std::optional<Leader>& front = lookahead.in_front();
  const bool at_obstacle = front && front->who.presence == Presence::obstacle &&
                           front->gap < 2.0F * queue_length_of(car, drive);
  const bool at_line =
      lookahead.hold != HoldReason::none && lookahead.hold != HoldReason::behind_another;
  return at_obstacle || at_line || lookahead.at_bumper.has_value() ||
         lookahead.yielding.accel <= 0.0F;
}

/// Two cars that block each other back off in turn: the newer first, and the other after twice as
/// long.
bool must_back_off(Driver& self, const Car& car, const Lookahead& lookahead,
                   const TrafficContext& context) {
  const TroubleTuning& tuning = context.tuning.trouble;
  const Driver* other = lookahead.leader ? lookahead.leader->who.driver : nullptr;
  const bool mutual =
      other != nullptr && other->held_by == self.id && lookahead.leader->is_standing_obstacle();
  const bool stands = std::abs(car.speed) < standing_speed;
  count_while(stands && (mutual || lookahead.at_bumper), context.elapsed, self.trouble.blocked);
  count_while(std::abs(car.speed) <= rest_speed && self.accel_command > 4.0F * standing_speed,
              context.elapsed, self.trouble.stalled);
  if (self.trouble.blocked == 0 && self.trouble.stalled == 0) {
    return false;
  }
  const Tick turns = self.held_by > self.id ? 2 : 1;
  return self.trouble.blocked >= turns * to_ticks(tuning.blocked_after) ||
         self.trouble.stalled >= to_ticks(tuning.stall_after);
}

void count_stall(RecoveryState& trouble, Tick now, const TroubleTuning& tuning) {
  while (!trouble.stalls.empty() && (now - trouble.stalls[0] > to_ticks(tuning.stall_window) ||
                                     trouble.stalls.size() == trouble.stalls.max_size())) {
    trouble.stalls.pop_front();
  }
  trouble.stalls.push_back(now);
  trouble.stuck =
      trouble.stuck || std::cmp_greater_equal(trouble.stalls.size(), tuning.most_stalls.value);
}

/// Returns whether a car has come up behind a vehicle at its stop, with room to steer around it.
bool can_pull_out(const Driver& self, const Car& car, const Leader& leader,
                  const TrafficContext& context) {
  const DriverTuning& drive = context.tuning.drive;
  return leader.is_at_a_stop() && car.speed < drive.crawl && self.held_by == leader.who.id &&
         leader.gap >= room_to_pull_out(self, car, leader, context);
}

void try_to_get_round(Driver& self, const Car& car, const Lookahead& lookahead,
                      const TrafficContext& context) {
  const TroubleTuning& tuning = context.tuning.trouble;
  RecoveryState& trouble = self.trouble;
  const Route& route = self.route;
  if (lookahead.in_front() && trouble.held >= to_ticks(tuning.pass_after) &&
      change_lane_to_pass(self, car, *lookahead.in_front(), context)) {
    trouble.held = 0;
  } else if ((route.cleared > route.current || route.current > 0) &&
             lookahead.yielding.accel > 0.0F) {
    trouble.creeping = trouble.creeping || trouble.held >= to_ticks(tuning.creep_after);
  }
}

/// Returns whether what stands in front has a driver, and may only be waiting for its light.
bool waits_at_a_light(const Driver& self, const Leader& front, const TrafficContext& context) {
  const Track& lane = context.tracks[self.route.tracks[front.leg]];
  const Vehicle* other = context.sim.vehicle(front.who.id);
  return other != nullptr && other->driver != EntityId::none && lane.light &&
         context.lights.colour(*lane.light, context.now) == SignalColour::red &&
         lane.stretch.to - front.who.along.to < context.tuning.junction.arrive_within;
}

void wait_to_overtake(Driver& self, Car& car, const Lookahead& lookahead,
                      const TrafficContext& context) {
  const std::optional<Leader>& front = lookahead.in_front();
  const bool stands_behind = front && std::abs(car.speed) < standing_speed &&
                             self.held_by == front->who.id &&
                             is_worth_overtaking(self, *front, context);
  if (stands_behind && waits_at_a_light(self, *front, context)) {
    self.excused = context.now;
    self.trouble.waited = 0;
    return;
  }
  count_while(stands_behind, context.elapsed, self.trouble.waited);
  if (self.trouble.waited >= to_ticks(context.tuning.lanes.overtake_after) &&
      self.trouble.backing == 0 && self.route.offset == 0.0F &&
      is_its_turn(self, to_ticks(context.tuning.lanes.period), context)) {
    try_to_overtake(self, car, *front, context);
  }
}

}  // namespace

void update_recovery(Driver& self, Car& car, const Lookahead& lookahead,
                     const TrafficContext& context) {
  const TroubleTuning& tuning = context.tuning.trouble;
  RecoveryState& trouble = self.trouble;
  count_while(car.lost, context.elapsed, trouble.off_route);
  if (car.speed > context.tuning.drive.crawl) {
    // It is moving again, so whatever held it is over.
    trouble.held = 0;
    trouble.stuck = false;
  }
  trouble.creeping = trouble.creeping && (self.route.current > 0 || self.route.cleared > 0);

  if (trouble.backing > 0) {
    trouble.backing -= std::min(trouble.backing, context.elapsed);
  } else if (must_back_off(self, car, lookahead, context)) {
    trouble.backing = to_ticks(tuning.back_off);
    trouble.blocked = trouble.stalled = 0;
    // To shuffle out from close behind an obstacle may take several goes.
    if (!self.overtaking) {
      count_stall(trouble, context.now, tuning);
      self.route.offset = 0.0F;  // the lane change failed: it heads straight for its lane
    }
  } else if (std::abs(car.speed) < standing_speed &&
             is_held(car, lookahead, context.tuning.drive) && !is_excused(self, context.now)) {
    trouble.held += context.elapsed;
    trouble.jammed += context.elapsed;
    try_to_get_round(self, car, lookahead, context);
  } else if (lookahead.leader && can_pull_out(self, car, *lookahead.leader, context)) {
    change_lane_to_pass(self, car, *lookahead.leader, context);
  }
  wait_to_overtake(self, car, lookahead, context);
  if (trouble.jammed > 0) {
    // Cars that move are no gridlock, however long they take.
    const Vehicle* other = context.sim.vehicle(self.held_by);
    trouble.jammed = other != nullptr && other->speed() >= standing_speed
                         ? 0
                         : std::min(trouble.jammed, trouble.held);
  }
  if (trouble.jammed > 0 || trouble.off_route > 0) {
    trouble.stuck = trouble.stuck || trouble.jammed >= to_ticks(tuning.held_for) ||
                    trouble.off_route >= to_ticks(tuning.off_route_for);
  }
}

}  // namespace lockstep::traffic
