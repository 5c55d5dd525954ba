#include "core/ai/traffic/driver/speed.h"

#include "core/ai/toolkit/driving/car_following.h"
#include "core/ai/traffic/lanes/lane_change.h"
#include "core/ai/traffic/lanes/overtaking.h"
#include "core/ai/traffic/stops/kerb_stops.h"

namespace lockstep::traffic {
namespace {

constexpr float ease_off = 0.8F;       // of the calm jerk, so that the command can keep up
constexpr float shortest_stop = 1.0F;  // s before it is at rest in which a car eases off

/// What the bends and the speed limits ahead demand of a driver.
struct SpeedCaps {
  float here;              ///< m/s, for the stretch under the car
  float braking = 0.0F;    ///< m/s² needed for the most urgent cap farther on
  float soon = float_max;  ///< m/s beyond which speeding up would only mean braking again
  AccelLimit limit{};      ///< the cap behind `braking`, or else the one behind `here`
};

SpeedCaps caps_ahead(const Driver& self, const Car& car, const TrafficContext& context) {
  const DriverTuning& drive = context.tuning.drive;
  const Route& route = self.route;
  const float under_car = car.spec->wheelbase + drive.foot_lag * car.speed;
  SpeedCaps caps{car.spec->top_speed};
  const auto meet = [&](float cap, float distance, LimitKind kind) {
    if (distance <= under_car + 1.0F) {
      if (kind == LimitKind::bend && cap < caps.here && caps.braking == 0.0F) {
        caps.limit = {kind};
      }
      caps.here = min(caps.here, cap);
      return;
    }
    caps.soon = min(caps.soon, std::sqrt(square(cap) + drive.bend_brake * (distance - under_car)));
    if (const float braking =
            cap < car.speed ? braking_needed(car.speed, cap, distance - under_car) : 0.0F;
        braking > caps.braking) {
      caps.braking = braking;
      caps.limit = {.kind = kind, .ahead = distance - car.nose};
    }
  };
  const float reach =
      under_car + drive.last_metres + square(car.speed + drive.crawl) / drive.bend_brake;
  float start = -route.along;
  for (std::size_t leg = route.current; leg < route.tracks.size() && start < reach; ++leg) {
    const Track& track = context.tracks[route.tracks[leg]];
    const float cruise = cruise_speed(self, car, track, context.tuning);
    meet(cruise, start, LimitKind::speed_limit);
    if (track.tightest < square(cruise) / drive.bend_accel) {
      for (const Bend& bend : track.bends) {
        if (start + bend.along >= reach) {
          break;
        }
        if (start + bend.along > -car.tail) {
          meet(std::sqrt(drive.bend_accel * bend.radius), start + bend.along, LimitKind::bend);
        }
      }
    }
    start += track.length();
  }
  return caps;
}

/// Braking for a bend fades in with the square of its share of the planned rate, and is exact above
/// that rate.
float accel_for_caps(const Follower& follower, const SpeedCaps& caps, const DriverTuning& drive) {
  const float weight = min(square(caps.braking / drive.bend_brake), 1.0F);
  Follower wary = follower;
  wary.free_speed = min(caps.soon, follower.free_speed);
  const float open = min(free_accel(follower), max(free_accel(wary), 0.0F));
  return lerp(open, -min(caps.braking, drive.comfort_brake), weight);
}

/// Stops a queue's gap short of a person, but uses up that gap before braking harder than is
/// comfortable.
float accel_before_person(const Follower& follower, float gap, const DriverTuning& drive) {
  const float comfortable = square(follower.speed) / (2.0F * drive.comfort_brake);
  return accel_to_stop(follower,
                       max(gap - drive.min_gap, min(comfortable, gap - 2.0F * drive.stop_short)));
}

/// Returns `accel`, less what it takes to ease off the brake as the car comes to rest.
float eased(float accel, const Follower& follower, const DriverTuning& drive) {
  const float jerk = ease_off * drive.calm_jerk * drive.max_jerk;
  return follower.speed > 0.0F ? max(accel, -std::sqrt(2.0F * jerk * follower.speed)) : accel;
}

/// Returns the seconds by which the calm jerk delays gentle braking, from the present command.
float braking_delay(float command, const DriverTuning& drive) {
  return max(command + 0.5F * drive.bend_brake, 0.0F) / (2.0F * drive.calm_jerk * drive.max_jerk);
}

/// Returns the acceleration for a planned stop in `room` metres, which it may overrun by a little.
float accel_to_halt(const Follower& follower, float room, float command,
                    const DriverTuning& drive) {
  const float early = min(follower.speed * braking_delay(command, drive), 0.5F * max(room, 0.0F));
  const float accel = accel_to_stop(follower, room - early);
  const bool may_ease =
      follower.speed < drive.bend_brake * shortest_stop && room > -0.75F * drive.stop_short;
  return may_ease ? eased(accel, follower, drive) : accel;
}

SpeedRequest limit_for_errand(SpeedRequest request, const Errand& errand, Follower follower) {
  if (errand.follows == EntityId::none && errand.is_done()) {
    return {-follower.comfort_brake, DriverMode::arrived, {LimitKind::errand}};
  }
  follower.time_gap = 0.0F;  // the errand sets the distance
  const float accel =
      errand.room_moves > 0.0F
          ? accel_behind(follower, *errand.room + follower.min_gap, errand.room_moves)
          : accel_to_stop(follower, *errand.room);
  const bool follows = errand.follows != EntityId::none;
  return accel < request.accel ? SpeedRequest{accel,
                                              follows ? DriverMode::follow : request.mode,
                                              {.kind = LimitKind::errand,
                                               .by = errand.follows,
                                               .ahead = *errand.room}}
                               : request;
}

DriverMode mode_behind(const Leader& leader, const DriverTuning& drive) {
  return leader.who.speed < drive.crawl ? DriverMode::queue : DriverMode::follow;
}

AccelLimit limit_of(const Leader& front, const Lookahead& lookahead) {
  const bool is_person = lookahead.person && lookahead.person->who.id == front.who.id;
  return {.kind = is_person ? LimitKind::person : LimitKind::leader,
          .by = front.who.id,
          .ahead = front.gap};
}

}  // namespace

SpeedRequest choose_accel(const Driver& self, const Car& car, const Lookahead& lookahead,
                          const TrafficContext& context) {
  const DriverTuning& drive = context.tuning.drive;
  SpeedCaps caps = caps_ahead(self, car, context);
  if (car.off_line || self.trouble.creeping) {
    const bool squeezes = self.trouble.creeping || is_squeezing_out(self, context.tuning.trouble);
    caps.here = min(caps.here, squeezes ? drive.crawl : context.tuning.trouble.astray_speed);
    caps.limit = {LimitKind::recovery};
  }
  const Follower follower = follower_of(car, caps.here, drive);
  SpeedRequest request{.accel = accel_for_caps(follower, caps, drive), .limit = caps.limit};
  // A constraint sets the mode once it costs a tenth of the driver's acceleration.
  const float noticed = free_accel(follower) - 0.1F * follower.max_accel;
  const auto yield_to = [&](float accel, DriverMode mode, const AccelLimit& limit) {
    if (accel < request.accel) {
      request = {accel, accel < noticed ? mode : request.mode,
                 accel < noticed ? limit : request.limit};
    }
  };

  if (const std::optional<Leader>& leader = lookahead.leader) {
    yield_to(accel_behind(follower, leader->gap, leader->who.speed), mode_behind(*leader, drive),
             limit_of(*leader, lookahead));
  }
  if (const Occupant* first = lookahead.yielding.to) {
    yield_to(lookahead.yielding.accel, DriverMode::giveway,
             {LimitKind::junction, HoldReason::others_first, first->id});
  }
  if (lookahead.person) {
    yield_to(accel_before_person(follower, lookahead.person->gap, drive), DriverMode::giveway,
             limit_of(*lookahead.person, lookahead));
  }
  for (const std::optional<Leader>* each : {&lookahead.in_front(), &lookahead.being_passed}) {
    const std::optional<Leader>& front = *each;
    if (const float room = front ? room_to_pull_out(self, car, *front, context) : 0.0F;
        room > 0.0F) {
      // Keeping room to pull out is not worth hard braking.
      const float accel = accel_behind(follower, front->gap - room, max(front->who.speed, 0.0F));
      yield_to(max(accel, -drive.bend_brake), mode_behind(*front, drive),
               limit_of(*front, lookahead));
    }
  }
  if (lookahead.hold != HoldReason::none) {
    const float room =
        distance_to_line(self.route, context.tracks, self.route.cleared) - car.nose - car.held_back;
    DriverMode mode = lookahead.hold == HoldReason::red ? DriverMode::red : DriverMode::giveway;
    if (lookahead.hold == HoldReason::behind_another ||
        lookahead.hold == HoldReason::end_of_route) {
      mode = request.mode;
    }
    const LimitKind kind =
        lookahead.hold == HoldReason::red ? LimitKind::light : LimitKind::junction;
    yield_to(
        accel_to_halt(follower, room - drive.stop_short, self.accel_command, drive), mode,
        {kind, lookahead.hold, kind == LimitKind::light ? EntityId::none : self.held_by, room});
  }
  if (const std::optional<float> room = distance_to_stop(self, car, context.tracks)) {
    yield_to(accel_to_halt(follower, *room, self.accel_command, drive), DriverMode::drive,
             {.kind = LimitKind::kerb_stop, .ahead = *room});
  }
  if (self.errand && self.errand->room) {
    request = limit_for_errand(request, *self.errand, follower);
  }
  if (request.accel >= -drive.comfort_brake) {
    request.accel = eased(request.accel, follower, drive);
  }
  if (lookahead.at_bumper) {
    yield_to(-lerp(drive.comfort_brake, drive.emergency_brake, 0.125F), DriverMode::queue,
             {.kind = LimitKind::obstacle, .by = *lookahead.at_bumper});
  }
  return request;
}

float limit_command(float command, float wished, bool manoeuvring, const DriverTuning& drive) {
  const bool emergency = wished < -drive.comfort_brake && wished < command;
  const bool is_overdue = wished < -0.5F * drive.comfort_brake && command - wished > drive.overdue;
  const float jerk =
      emergency ? max(drive.emergency_jerk, drive.max_jerk)
                : drive.max_jerk * (is_overdue || manoeuvring ? 1.0F : drive.calm_jerk.value);
  return approach(command, max(wished, -drive.emergency_brake), jerk * tick_seconds);
}

}  // namespace lockstep::traffic
