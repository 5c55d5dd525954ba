#include "core/ai/traffic/driver/decision.h"

#include "core/ai/traffic/driver/panic.h"
#include "core/ai/traffic/driver/recovery.h"
#include "core/ai/traffic/lanes/lane_change.h"
#include "core/ai/traffic/lanes/lane_choice.h"
#include "core/ai/traffic/lanes/overtaking.h"
#include "core/ai/traffic/perception/pedestrians.h"
#include "core/ai/traffic/stops/kerb_stops.h"
#include "core/sim/vehicles/drivetrain.h"

namespace lockstep::traffic {
namespace {

constexpr float max_eased_step = 1.0F;  // m of the point that a driver steers at

/// Returns how many metres a car probes beyond its bumper: its stopping distance at the speed that
/// it will have by its next decision, and a margin.
float probe_distance(const Driver& self, const Car& car, const TrafficContext& context) {
  const DriverTuning& drive = context.tuning.drive;
  const float later = car.speed + self.accel_command * (context.elapsed_seconds() - tick_seconds);
  const float pace = max(std::abs(car.speed), std::abs(later));
  return drive.stop_short + pace * (drive.foot_lag + pace / (2.0F * drive.comfort_brake));
}

/// In a turn a car's nose swings wide of its track, and so can meet what stands beside that.
bool turns_near_an_obstacle(const Route& route, const TrafficContext& context) {
  const std::size_t leg =
      route.current + (context.tracks[route.tracks[route.current]].is_turn ? 0U : 1U);
  return leg < route.cleared &&
         context.occupancy.is_cluttered(context.tracks[route.tracks[leg]].junction) &&
         !context.tracks[route.tracks[leg]].straight &&
         distance_to_leg(route, context.tracks, leg) < context.tuning.junction.arrive_within;
}

Lookahead look_ahead(Driver& self, Car& car, const TrafficContext& context) {
  self.held_by = EntityId::none;
  const std::optional<Leader> person = find_person(self, car, context);
  car.to_person = person ? person->gap : float_max;
  Lookahead lookahead;
  lookahead.hold = update_right_of_way(self, car, context);
  lookahead.leader = find_leader(self, car, context);
  if (person) {
    lookahead.person = find_person(self, car, context);  // it may have picked another exit
    self.excused = person->who.walking ? context.now : self.excused;
  }
  const DriverTuning& drive = context.tuning.drive;
  if (const Driver* ahead = lookahead.leader ? lookahead.leader->who.driver : nullptr;
      ahead != nullptr && ahead->overtaking) {
    lookahead.being_passed = find_leader(self, car, context, ahead->id);
  }
  if (car.off_line || self.trouble.creeping || turns_near_an_obstacle(self.route, context)) {
    // Once it has stopped for something it looks a little farther, or it would inch up to it.
    const bool has_braked = min(self.accel_command, self.plan.ceiling) < 0.0F;
    const float held = self.trouble.blocked > 0 || has_braked ? drive.stop_short.value : 0.0F;
    lookahead.at_bumper = probe_ahead(car, probe_distance(self, car, context) + held, context.sim);
  } else if (self.route.offset != 0.0F) {
    const std::optional<Leader> beside = leader_in_lane_left(self, car, context);
    if (beside && (!lookahead.leader || beside->gap < lookahead.leader->gap)) {
      lookahead.leader = beside;
    }
  }
  if (!self.after.empty()) {
    lookahead.yielding =
        yield_to_predecessors(self, car, follower_of(car, car.spec->top_speed, drive), context);
    if (lookahead.yielding.to != nullptr && car.speed < drive.crawl) {
      note_held_by(self, *lookahead.yielding.to, context);
    }
  }
  const std::optional<Leader>& leader = lookahead.in_front();
  if (leader && leader->who.speed < context.tuning.drive.crawl &&
      leader->gap < 2.0F * queue_length_of(car, context.tuning.drive)) {
    note_held_by(self, leader->who, context);
  }
  self.held_by = lookahead.at_bumper.value_or(self.held_by);
  return lookahead;
}

/// Aims at a point of the route ahead, which moves on to where the next decision will find it.
/// `aimed` is where the last plan has got to. A small step from there is spread over the period,
/// since each twitch of the wheel would be a jerk.
void plan_steering(Driver& self, const Car& car, Vec2 aimed, const TrafficContext& context) {
  const DriverTuning& drive = context.tuning.drive;
  const auto aim_at = [&](float ahead) {
    const LinePoint point = point_ahead(self.route, context.tracks, ahead);
    return point.at + right_of(point.direction) * (self.kerb_offset() + self.offset_at(ahead));
  };
  const float ahead = max(max(drive.least_lookahead, drive.lookahead_axles * car.spec->wheelbase),
                          drive.lookahead * car.speed);
  const float stride = max(car.speed, drive.crawl) * context.elapsed_seconds();
  const Vec2 aim = aim_at(ahead);
  self.plan.aim = car.speed >= drive.crawl && within(aim, aimed, max_eased_step) ? aimed : aim;
  self.plan.aim_drift = (aim_at(ahead + stride) - self.plan.aim) * (1.0F / stride);
}

/// Returns the acceleration that reverses at a crawl while nothing is behind.
float backing_accel(const Driver& self, const Car& car, const TrafficContext& context) {
  const DriverTuning& drive = context.tuning.drive;
  if (probe_ahead(car, -probe_distance(self, car, context), context.sim)) {
    return drive.max_accel;
  }
  return -drive.max_accel * (1.0F + car.speed / drive.crawl);
}

/// `way` is the direction of the route where the car is.
bool is_off_its_line(const Driver& self, const Car& car, Vec2 way, const Tracks& tracks,
                     const Tuning& tuning) {
  const Route& route = self.route;
  const bool swerves =
      self.overtaking || (route.offset != 0.0F && route.slope >= tuning.trouble.pass_slope);
  const bool past_its_stop =
      distance_to_line(route, tracks, route.cleared) < car.nose - tuning.drive.stop_short;
  // On a curve every vehicle leaves the line, a long one by more; the roads allow for that.
  const bool turning = route.cleared > 0 || (route.came_from && route.along < car.spec->length);
  const bool on_a_curve = turning || tracks[route.tracks[0]].tightest != float_max;
  const float allowed = tuning.trouble.astray + std::abs(self.kerb_offset()) +
                        (on_a_curve ? 0.5F * car.spec->wheelbase : 0.0F);
  const float nose_aside = turning ? 0.0F : std::abs(cross(way, car.vehicle->forward)) * car.nose;
  // A car that changes lane at speed is anywhere between the two.
  return swerves || past_its_stop ||
         std::abs(route.aside - route.offset) + nose_aside >
             allowed + (route.offset != 0.0F ? tuning.trouble.astray.value : 0.0F);
}

}  // namespace

void locate(Driver& self, Car& car, const Vehicle& vehicle, const TrafficContext& context) {
  const Sim& sim = context.sim;
  const Tuning& tuning = context.tuning;
  const VehicleSpec& spec = sim.spec(vehicle.class_);
  const Tracks& tracks = context.tracks;
  Route& route = self.route;
  car.vehicle = &vehicle;
  car.spec = &spec;
  car.size = size_of(spec, sim.world().road_tuning);
  car.speed = vehicle.speed();
  car.nose = nose_of(spec);
  car.tail = 0.5F * (spec.length - spec.wheelbase);
  car.to_person = float_max;
  const float pace = max(car.speed, 0.0F);
  car.arrival = tuning.junction.arrive_within +
                pace * (tuning.drive.time_gap + pace / (2.0F * tuning.junction.arrive_brake));
  car.horizon = max(tuning.route.replan, car.arrival + spec.length);
  car.foresight = max(car.horizon, tuning.route.foresight * pace);

  const auto [moved, way] = follow_route(route, tracks, rear_axle_of(vehicle, spec));
  car.moved = moved;
  if (self.overtaking) {
    advance_overtaking(self, moved, tuning.trouble);
  } else if (route.offset != 0.0F) {
    advance_lane_change(self, car, context);
  }
  if (self.toward && route.current > 0) {
    const Track& track = tracks[route.tracks[route.current]];
    self.toward =
        track.is_turn || sim.world().plan.roads[track.road].roundabout ? self.toward : std::nullopt;
  }
  drop_passed_legs(route, tracks, car.tail, car.size);

  car.lost = std::abs(route.aside) > tuning.trouble.off_route || dot(vehicle.forward, way) < 0.0F;
  car.off_line = car.lost || is_off_its_line(self, car, way, tracks, tuning);
}

[[gnu::flatten]] void decide(Driver& self, Car& car, const TrafficContext& context) {
  const bool at_its_stop = update_stops(self, car, context);
  const Lookahead lookahead = look_ahead(self, car, context);
  const Vec2 aimed = self.plan.aim + self.plan.aim_drift * (car.speed * tick_seconds);
  const DriverMode mode = plan_speed(self, car, lookahead, context);
  update_panic(self, car, context);
  if (self.leaving) {
    self.plan.limit = {LimitKind::bailing_out};
  } else {
    update_recovery(self, car, lookahead, context);
    choose_lane(self, car, context);
  }

  self.plan.backing = self.trouble.backing > 0 && !self.leaving;
  if (self.plan.backing) {
    self.plan.ceiling = backing_accel(self, car, context);
    self.plan.limit = {LimitKind::recovery};
  } else if (at_its_stop) {
    self.plan.ceiling = min(self.plan.ceiling, -standing_speed);
    self.plan.limit = {LimitKind::kerb_stop};
  }
  if (mode == DriverMode::arrived && !self.errand->reported) {
    self.errand->reported = true;
    context.events.push_back({arrived_event, self.id});
  }
  self.mode = self.fright ? DriverMode::panic : at_its_stop ? DriverMode::stop : mode;
  self.plan.manoeuvring = car.off_line || self.trouble.creeping || self.plan.backing;
  plan_steering(self, car, aimed, context);
}

}  // namespace lockstep::traffic
