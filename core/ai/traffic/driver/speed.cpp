#include "core/ai/traffic/driver/speed.h"

#include "core/ai/toolkit/driving/car_following.h"
#include "core/ai/traffic/driver/halting.h"
#include "core/ai/traffic/lanes/lane_change.h"
#include "core/ai/traffic/lanes/overtaking.h"
#include "core/ai/traffic/stops/kerb_stops.h"

namespace lockstep::traffic {
namespace {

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
  // The caps hold until the next decision, so they are those of halfway there.
  const float halfway = 0.5F * (context.elapsed_seconds() - tick_seconds);
  const float pace = max(car.speed + self.accel_command * halfway, 0.0F);
  const float under_car = car.spec->wheelbase + drive.foot_lag * pace;
  // Speeds are squared here, since a turn has a dozen bends.
  SpeedCaps caps{square(car.spec->top_speed)};
  const float speed = square(pace);
  const auto meet = [&](float cap, float distance, LimitKind kind) {
    if (distance <= under_car + 1.0F) {
      if (kind == LimitKind::bend && cap < caps.here && caps.braking == 0.0F) {
        caps.limit = {kind};
      }
      caps.here = min(caps.here, cap);
      return;
    }
    const float room = distance - under_car;
    caps.soon = min(caps.soon, cap + drive.bend_brake * room);
    if (speed - cap > 2.0F * room * caps.braking) {
      caps.braking = (speed - cap) / (2.0F * room);
      caps.limit = {.kind = kind, .ahead = distance - car.nose};
    }
  };
  const float reach =
      under_car + drive.last_metres + square(car.speed + drive.crawl) / drive.bend_brake;
  float start = -route.along - car.speed * halfway;
  for (std::size_t leg = route.current; leg < route.tracks.size() && start < reach; ++leg) {
    const Track& track = context.tracks[route.tracks[leg]];
    const float cruise = square(cruise_speed(self, car, track, context.tuning));
    meet(cruise, start, LimitKind::speed_limit);
    if (track.tightest < cruise / drive.bend_accel) {
      for (const Bend& bend : track.bends) {
        if (start + bend.along >= reach) {
          break;
        }
        if (start + bend.along > -car.tail) {
          meet(drive.bend_accel * bend.radius, start + bend.along, LimitKind::bend);
        }
      }
    }
    start += track.length();
  }
  caps.here = std::sqrt(caps.here);
  caps.soon = std::sqrt(caps.soon);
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

/// Returns the acceleration that an errand allows, once it has a place to stop or someone to
/// follow.
float accel_for_errand(const Errand& errand, Follower follower) {
  follower.time_gap = 0.0F;  // the errand sets the distance
  return errand.room_moves > 0.0F
             ? accel_behind(follower, *errand.room + follower.min_gap, errand.room_moves)
             : accel_to_stop(follower, *errand.room);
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

/// Gathers the limits on a driver's acceleration into a plan, and notes which is the lowest.
class SpeedPlanner {
 public:
  SpeedPlanner(Driver& self, const Car& car, const SpeedCaps& caps, const TrafficContext& context)
      : self_(self),
        car_(car),
        context_(context),
        drive_(context.tuning.drive),
        follower_(follower_of(car, caps.here, drive_)),
        noticed_(free_accel(follower_) - 0.1F * follower_.max_accel),
        lowest_(accel_for_caps(follower_, caps, drive_)) {
    self.plan = {.free_speed = caps.here, .ceiling = lowest_, .limit = caps.limit};
  }

  void keep_behind(const Lookahead& lookahead) {
    if (const std::optional<Leader>& leader = lookahead.leader) {
      MotionPlan& plan = self_.plan;
      plan.gap = leader->gap;
      plan.leader_speed = leader->who.speed;
      plan.leader = leader->who.presence == Presence::driving ? leader->who.id : EntityId::none;
      note(accel_behind(follower_, plan.gap, plan.leader_speed), mode_behind(*leader, drive_),
           limit_of(*leader, lookahead));
    }
    if (const Occupant* first = lookahead.yielding.to) {
      cap(lookahead.yielding.accel, DriverMode::giveway,
          {LimitKind::junction, HoldReason::others_first, first->id});
    }
    if (lookahead.person) {
      cap(accel_before_person(follower_, lookahead.person->gap, drive_), DriverMode::giveway,
          limit_of(*lookahead.person, lookahead));
    }
    for (const std::optional<Leader>* each : {&lookahead.in_front(), &lookahead.being_passed}) {
      const std::optional<Leader>& front = *each;
      if (const float room = front ? room_to_pull_out(self_, car_, *front, context_) : 0.0F;
          room > 0.0F) {
        // Keeping room to pull out is not worth hard braking.
        const float accel = accel_behind(follower_, front->gap - room, max(front->who.speed, 0.0F));
        cap(max(accel, -drive_.bend_brake), mode_behind(*front, drive_),
            limit_of(*front, lookahead));
      }
    }
  }

  void halt_at_line(HoldReason hold) {
    const Route& route = self_.route;
    const float room =
        distance_to_line(route, context_.tracks, route.cleared) - car_.nose - car_.held_back;
    if (hold == HoldReason::red) {
      return halt(room - drive_.stop_short, DriverMode::red,
                  {LimitKind::light, hold, EntityId::none, room});
    }
    const bool keeps_mode = hold == HoldReason::behind_another || hold == HoldReason::end_of_route;
    halt(room - drive_.stop_short, keeps_mode ? mode_ : DriverMode::giveway,
         {LimitKind::junction, hold, self_.held_by, room});
  }

  void halt_at_kerb(float room) {
    halt(room, DriverMode::drive, {.kind = LimitKind::kerb_stop, .ahead = room});
  }

  void run(const Errand& errand) {
    const bool follows = errand.follows != EntityId::none;
    const bool is_over = !follows && errand.is_done();
    const float accel = is_over ? -drive_.comfort_brake : accel_for_errand(errand, follower_);
    self_.plan.ceiling = min(self_.plan.ceiling, accel);
    if (is_over || accel < lowest_) {
      lowest_ = accel;
      mode_ = is_over ? DriverMode::arrived : follows ? DriverMode::follow : mode_;
      self_.plan.limit = {.kind = LimitKind::errand, .by = errand.follows, .ahead = *errand.room};
    }
  }

  void brake_for(EntityId at_bumper) {
    cap(-lerp(drive_.comfort_brake, drive_.emergency_brake, 0.125F), DriverMode::queue,
        {.kind = LimitKind::obstacle, .by = at_bumper});
  }

  [[nodiscard]] DriverMode mode() const { return mode_; }

 private:
  void note(float accel, DriverMode mode, const AccelLimit& limit) {
    if (accel < lowest_ && accel < noticed_) {
      mode_ = mode;
      self_.plan.limit = limit;
    }
    lowest_ = min(lowest_, accel);
  }

  void cap(float accel, DriverMode mode, const AccelLimit& limit) {
    self_.plan.ceiling = min(self_.plan.ceiling, accel);
    note(accel, mode, limit);
  }

  void halt(float room, DriverMode mode, const AccelLimit& limit) {
    self_.plan.room = min(self_.plan.room, room);
    note(accel_to_halt(follower_, room, self_.accel_command, drive_), mode, limit);
  }

  Driver& self_;
  const Car& car_;
  const TrafficContext& context_;
  const DriverTuning& drive_;
  Follower follower_;
  float noticed_;  ///< m/s²: a limit sets the mode once it costs a tenth of the acceleration
  float lowest_;   ///< m/s²
  DriverMode mode_ = DriverMode::drive;
};

}  // namespace

DriverMode plan_speed(Driver& self, const Car& car, const Lookahead& lookahead,
                      const TrafficContext& context) {
  SpeedCaps caps = caps_ahead(self, car, context);
  if (car.off_line || self.trouble.creeping) {
    const Tuning& tuning = context.tuning;
    const bool squeezes = self.trouble.creeping || is_squeezing_out(self, tuning.trouble);
    caps.here = min(caps.here, squeezes ? tuning.drive.crawl : tuning.trouble.astray_speed);
    caps.limit = {LimitKind::recovery};
  }
  SpeedPlanner planner(self, car, caps, context);
  planner.keep_behind(lookahead);
  if (lookahead.hold != HoldReason::none) {
    planner.halt_at_line(lookahead.hold);
  }
  if (const std::optional<float> room = distance_to_stop(self, car, context.tracks)) {
    planner.halt_at_kerb(*room);
  }
  if (self.errand && self.errand->room) {
    planner.run(*self.errand);
  }
  if (lookahead.at_bumper) {
    planner.brake_for(*lookahead.at_bumper);
  }
  return planner.mode();
}

}  // namespace lockstep::traffic
