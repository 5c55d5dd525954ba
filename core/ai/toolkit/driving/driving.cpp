#include "core/ai/toolkit/driving/driving.h"

#include "core/ai/toolkit/driving/car_controls.h"
#include "core/ai/toolkit/driving/drive_route.h"
#include "core/ai/toolkit/driving/ramming.h"
#include "core/ai/toolkit/driving/swerve.h"
#include "core/base/pure_pursuit.h"
#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float bumper_reach = 0.6F;  // m in which a wall is at the bumper
constexpr Tick wall_stall_weight = 3;
constexpr Tick long_reverse = 5;  // times the usual
constexpr Tick follow_through = ticks_per_second / 2;
constexpr float straight_on = 0.1F;  // rad
constexpr Tick swerve_every = ticks_per_second / 10;

Course course_of(const DriveRoute& route, const Vehicle& car, const VehicleSpec& spec,
                 const DriveGoal& goal, const DriveStyle& style, const NavContext& nav) {
  CourseEnd end{.beyond = route.beyond};
  if (route.ends_short) {
    end.gap = 0.5F * spec.length;  // the way on, on foot, stays open
  } else {
    end.velocity = goal.velocity;
    end.gap = goal.gap;
    if (const Vehicle* target = nav.sim.vehicle(goal.vehicle)) {
      const float fits = 0.5F * (spec.length + nav.sim.spec(target->class_).length) + near_enough;
      end.is_vehicle = true;
      end.gap = style.ram ? 0.0F : max(goal.gap, fits);
    }
  }
  const float top = spec.top_speed * (style.boost ? nav.sim.physics().boost_speed.value : 1.0F);
  return {route.points, end, style.speed_share * top, car, spec, nav.tuning.wheel};
}

/// Computes one driver's input for one tick.
class DriveController {
 public:
  DriveController(DriveState& drive, const Vehicle& car, const DriveGoal& goal,
                  const DriveStyle& style, const NavContext& nav)
      : drive_(drive),
        car_(car),
        goal_(goal),
        style_(style),
        nav_(nav),
        tuning_(nav.tuning.wheel),
        spec_(nav.sim.spec_of(car)),
        target_(nav.sim.vehicle(goal.vehicle)),
        now_(nav.sim.tick()),
        course_(course_of(drive.route, car, spec_, goal, style, nav)),
        planner_(car, spec_, goal, style, nav) {}

  Input drive() {
    if (!style_.minds_others) {
      drive_.swerve = {};
    } else if ((now_ + index_of(car_.id)) % swerve_every == 0) {
      drive_.swerve = planner_.choose_line(course_, drive_.swerve.aside);
    }
    aim_ = course_.aim(course_.start(), drive_.swerve.aside);
    bearing_ = angle_between(car_.forward, aim_ - rear_axle_of(car_, spec_));
    drive_.at_end = course_.is_at_end(course_.start());
    // Waiting, reversing and creeping are no signs of having got free.
    for (Tick& stall : drive_.stalls) {
      stall += !drive_.at_end && car_.speed() < tuning_.reverse_speed ? 1 : 0;
    }
    choose_manoeuvre();
    switch (drive_.manoeuvre) {
      case Manoeuvre::ram: return ram();
      case Manoeuvre::back_off: return back_off();
      case Manoeuvre::back_round: return reverse(tuning_.reverse_speed, drive_.side);
      case Manoeuvre::reverse_out: return reverse_out();
      case Manoeuvre::follow: break;
    }
    return follow();
  }

 private:
  [[nodiscard]] bool rams() const { return style_.ram && target_ != nullptr; }

  [[nodiscard]] bool aim_is_behind() const {
    return std::abs(bearing_) > from_degrees(tuning_.behind);
  }

  /// Returns whether a wall is at the front bumper.
  [[nodiscard]] bool is_at_wall() const {
    Box body = nav_.sim.box_of(car_);
    body.centre += body.forward * bumper_reach;
    return nav_.sim.world().walls.touch(body, nav_.sim.height_range_at(car_.y));
  }

  [[nodiscard]] bool should_back_round() const {
    return aim_is_behind() && now_ >= drive_.until && planner_.can_reverse(-sign(bearing_));
  }

  void begin(Manoeuvre manoeuvre, Tick lasting, float side = 1.0F) {
    drive_.manoeuvre = manoeuvre;
    drive_.until = now_ + lasting;
    drive_.side = side < 0.0F ? -1 : 1;
    drive_.stalling = 0;
    drive_.held_up = 0;
  }

  [[nodiscard]] bool manoeuvre_is_over() const {
    switch (drive_.manoeuvre) {
      case Manoeuvre::ram:
        return !rams() || car_.speed() < min_moving_speed ||
               !within(car_.position, target_->position, tuning_.ram_reach) ||
               dot(car_.forward, target_->position - car_.position) < 0.0F ||
               !ram_is_safe(drive_.side);
      case Manoeuvre::back_round:
        return now_ >= drive_.until || std::abs(bearing_) < from_degrees(tuning_.turned) ||
               !planner_.can_reverse(drive_.side);
      case Manoeuvre::back_off:
      case Manoeuvre::reverse_out: return now_ >= drive_.until;
      case Manoeuvre::follow: break;
    }
    return false;
  }

  void choose_manoeuvre() {
    if (manoeuvre_is_over()) {
      begin(Manoeuvre::follow, to_ticks(tuning_.reverse_out));
    }
    const bool following = drive_.manoeuvre == Manoeuvre::follow;
    if ((following || drive_.manoeuvre == Manoeuvre::ram) && rams() &&
        bumper_touches(car_, *target_, nav_)) {
      begin(Manoeuvre::back_off, to_ticks(tuning_.back_off), drive_.side);
    } else if (following && (drive_.stalling >= to_ticks(tuning_.stall) ||
                             drive_.held_up >= to_ticks(tuning_.swerve.patience))) {
      const bool was_stuck = drive_.is_stuck();
      if (was_stuck) {
        drive_.stalls.pop_front();
      }
      drive_.stalls.push_back(now_);
      // One that is stuck all the same backs right out, to have room for another line.
      begin(Manoeuvre::reverse_out, to_ticks(tuning_.reverse_out) * (was_stuck ? long_reverse : 1),
            -bearing_);
    } else if (following && rams() && can_ram(car_, *target_, tuning_) &&
               course_.left(course_.start()) < 2.0F * tuning_.ram_reach &&
               ram_is_safe(side_of_target())) {
      begin(Manoeuvre::ram, 0, side_of_target());
    } else if (following && !drive_.at_end && car_.speed() < tuning_.turning_pace &&
               should_back_round()) {
      begin(Manoeuvre::back_round, to_ticks(tuning_.longest_backing), -bearing_);
    }
  }

  [[nodiscard]] Input controls(float speed, std::int16_t steer) const {
    Input input = pedals_for(tuning_.speed_gain * (speed - car_.speed()), sign(speed), car_, spec_,
                             nav_.sim.physics());
    input.steer = steer;
    return input;
  }

  [[nodiscard]] std::int16_t steer_at(Vec2 aim) const {
    return steer_toward(aim, car_, spec_, nav_.sim.physics());
  }

  /// Reverses out of a stall: straight, and for the last of it with opposite steering. Where there
  /// is no room for that, any way it can.
  [[nodiscard]] Input reverse_out() const {
    const bool is_nearly_out = drive_.until - now_ <= to_ticks(tuning_.reverse_out);
    for (const float share : {is_nearly_out ? 1.0F : 0.0F, 0.0F, -0.3F, 0.3F, -1.0F}) {
      if (const float steering = share * static_cast<float>(drive_.side);
          planner_.can_reverse(steering)) {
        return reverse(tuning_.reverse_speed, steering);
      }
    }
    return brake_to_stop(car_, nav_.sim);
  }

  /// Reverses, or stops if something is in the way.
  [[nodiscard]] Input reverse(float speed, float steering) const {
    Input input =
        planner_.can_reverse(steering) ? controls(-speed, 0) : brake_to_stop(car_, nav_.sim);
    input.steer = to_axis(steering);
    return input;
  }

  /// Returns the speed, up to `wanted`, at which the car could stop, or else at which its line was
  /// clear. The second lets it drive on past a crossing car that it could not stop for.
  [[nodiscard]] float allowed_speed(float wanted) const {
    const Swerve line = drive_.swerve;
    const float can_stop = planner_.safe_speed(course_, line.aside, wanted);
    const float can_pass = min(wanted, line.pace);
    return can_pass > can_stop
               ? max(planner_.safe_speed(course_, line.aside, can_pass, Forecast::leaders),
                     can_stop)
               : can_stop;
  }

  Input follow() {
    const float wanted =
        should_back_round()
            ? 0.0F
            : course_.speed_limit(course_.start(),
                                  pursuit_curvature(course_.start().axle, car_.forward, aim_));
    const float allowed = allowed_speed(wanted);
    const bool stands = wanted > min_moving_speed && std::abs(car_.speed()) < min_moving_speed;
    const bool at_wall = stands && is_at_wall();
    const bool waits =
        stands && !at_wall && allowed <= min_moving_speed && planner_.may_be_held_by_others();
    drive_.held_up = waits ? drive_.held_up + 1 : 0;
    drive_.stalling = stands && !waits ? drive_.stalling + (at_wall ? wall_stall_weight : 1) : 0;

    Input input =
        allowed > 0.0F || wanted == 0.0F ? controls(allowed, 0) : brake_to_stop(car_, nav_.sim);
    input.steer = steer_at(aim_);
    input.handbrake = input.handbrake ||
                      (style_.handbrake && std::abs(bearing_) > from_degrees(tuning_.sharp_bend) &&
                       car_.speed() > tuning_.handbrake_pace && planner_.has_room_to_slide());
    input.boost = style_.boost && std::abs(bearing_) < straight_on &&
                  allowed - car_.speed() > tuning_.boost_shortfall;
    return input;
  }

  /// Returns whether to ram with a PIT, which needs a target driving the same way. Any other target
  /// is hit squarely.
  [[nodiscard]] bool pits() const {
    return style_.pit && target_ != nullptr && target_->speed() > tuning_.turning_pace &&
           dot(car_.forward, target_->forward) > cosine(from_degrees(tuning_.ram_angle));
  }

  [[nodiscard]] float side_of_target() const {
    return sign(cross(target_->forward, car_.position - target_->position));
  }

  [[nodiscard]] Vec2 ram_aim(float side) const {
    if (pits()) {
      return pit_aim(car_, *target_, side, nav_);
    }
    const float time_to_it =
        distance(car_.position, target_->position) / max(car_.speed(), tuning_.turning_pace);
    return target_->position + target_->velocity * min(time_to_it, tuning_.lookahead);
  }

  [[nodiscard]] float ram_speed() const {
    const float closing = tuning_.ram_closing * (pits() ? tuning_.pit_closing.value : 1.0F);
    return max(dot(target_->velocity, car_.forward), 0.0F) + closing;
  }

  /// Returns whether the ram would hit nothing but its target.
  [[nodiscard]] bool ram_is_safe(float side) const {
    const Vec2 way = normalized(ram_aim(side) - car_.position);
    const std::array line{car_.position, car_.position + way * tuning_.straight_reach};
    const float speed = ram_speed();
    return planner_.safe_speed({line, {}, speed, car_, spec_, tuning_}, 0.0F, speed) == speed;
  }

  [[nodiscard]] Input ram() const {
    Input input = controls(ram_speed(), steer_at(ram_aim(drive_.side)));
    input.boost = style_.boost;
    return input;
  }

  [[nodiscard]] Input back_off() const {
    // The last of the gap closes slowly from the side, so a PIT follows through.
    const Tick begun = drive_.until - to_ticks(tuning_.back_off);
    if (now_ - begun < follow_through && pits() && ram_is_safe(drive_.side)) {
      return ram();
    }
    const float speed = max(dot(goal_.velocity, car_.forward), 0.0F) - tuning_.reverse_speed;
    if (car_.speed() <= 0.0F && speed < 0.0F) {
      return reverse(-speed, 0.0F);
    }
    return controls(speed > 0.0F ? planner_.safe_speed(course_, drive_.swerve.aside, speed) : speed,
                    steer_at(aim_));
  }

  DriveState& drive_;
  const Vehicle& car_;
  const DriveGoal& goal_;
  const DriveStyle& style_;
  const NavContext& nav_;
  const DriveToTuning& tuning_;
  VehicleSpec spec_;
  const Vehicle* target_;
  Tick now_;
  Course course_;
  SwervePlanner planner_;
  Vec2 aim_;              ///< the point that it steers at
  float bearing_ = 0.0F;  ///< rad from its nose to that point
};

}  // namespace

Input drive_to(DriveState& drive, const Vehicle& car, const DriveGoal& goal,
               const DriveStyle& style, const NavContext& nav) {
  const Tick memory = to_ticks(nav.tuning.wheel.stall_memory);
  while (!drive.stalls.empty() && nav.sim.tick() - drive.stalls[0] > memory) {
    drive.stalls.pop_front();
  }
  update_route(drive.route, car, goal.place, style, nav);
  if (drive.route.points.size() < 2) {
    drive.at_end = drive.route.ends_short;
    return brake_to_stop(car, nav.sim);
  }
  return DriveController(drive, car, goal, style, nav).drive();
}

Input brake_to_stop(const Vehicle& car, const Sim& sim) {
  const float way = sign(car.speed());
  return pedals_for(-way * max(std::abs(car.speed()) * ticks_per_second, 1.0F), way, car,
                    sim.spec(car.class_), sim.physics());
}

}  // namespace lockstep
