#include "core/ai/toolkit/driving/driving.h"

#include "core/ai/toolkit/driving/car_controls.h"
#include "core/ai/toolkit/driving/drive_route.h"
#include "core/ai/toolkit/driving/ramming.h"
#include "core/base/pure_pursuit.h"
#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float near_enough = 1.0F;       // m short of its gap, or between bumpers
constexpr float min_moving_speed = 0.5F;  // m/s: a slower car counts as not moving
constexpr float bumper_reach = 0.6F;      // m in which a wall is at the bumper
constexpr Tick wall_stall_weight = 3;
constexpr Tick follow_through = ticks_per_second / 2;
constexpr float straight_on = 0.1F;  // rad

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
        braking_(min(tuning_.braking, spec_.brake)),
        ahead_(look_ahead(drive.route, car, braking_, tuning_)),
        bearing_(angle_between(car.forward, ahead_.aim - rear_axle_of(car, spec_))) {}

  Input drive() {
    drive_.at_end = room() <= near_enough;
    choose_manoeuvre();
    switch (drive_.manoeuvre) {
      case Manoeuvre::ram: return ram();
      case Manoeuvre::back_off: return back_off();
      case Manoeuvre::back_round:
      case Manoeuvre::reverse_out: return controls(-tuning_.reverse_speed, to_axis(drive_.side));
      case Manoeuvre::follow: break;
    }
    return follow();
  }

 private:
  [[nodiscard]] bool rams() const { return style_.ram && target_ != nullptr; }

  /// Returns the distance that the car may still drive, in metres.
  [[nodiscard]] float room() const {
    if (drive_.route.ends_short || rams()) {
      return ahead_.left;
    }
    const float fits =
        target_ == nullptr
            ? 0.0F
            : 0.5F * (spec_.length + nav_.sim.spec(target_->class_).length) + near_enough;
    return ahead_.left - max(goal_.gap, fits);
  }

  [[nodiscard]] bool aim_is_behind() const {
    return std::abs(bearing_) > from_degrees(tuning_.behind);
  }

  [[nodiscard]] float stopping_reach(float way) const {
    return bumper_reach + square(max(way * car_.speed(), 0.0F)) / (2.0F * braking_);
  }

  /// Returns whether a wall is within stopping distance of the front bumper (`way` 1) or the rear
  /// (-1).
  [[nodiscard]] bool wall_at(float way) const {
    const Box body = nav_.sim.box_of(car_);
    const float reach = 0.5F * stopping_reach(way);
    const Box bumper{from_local(body, {0.0F, way * (body.half_length + reach)}), body.forward,
                     reach, body.half_width};
    return nav_.sim.world().walls.touch(bumper, nav_.sim.height_range_at(car_.y));
  }

  /// Returns whether the car, on the arc that it is steering, would touch a wall at its stopping
  /// distance.
  [[nodiscard]] bool turn_meets_wall() const {
    const Vec2 axle = rear_axle_of(car_, spec_);
    const float tightest = sine(spec_.lock) / (cosine(spec_.lock) * spec_.wheelbase);
    const float bend =
        clamp(pursuit_curvature(axle, car_.forward, ahead_.aim), -tightest, tightest);
    const float way = stopping_reach(1.0F);
    Box body = nav_.sim.box_of(car_);
    body.forward = direction_of(car_.heading + bend * way);
    body.centre = axle + direction_of(car_.heading + 0.5F * bend * way) * way +
                  body.forward * (0.5F * spec_.wheelbase);
    return nav_.sim.world().walls.touch(body, nav_.sim.height_range_at(car_.y));
  }

  void begin(Manoeuvre manoeuvre, Tick lasting, float side = 1.0F) {
    drive_.manoeuvre = manoeuvre;
    drive_.until = now_ + lasting;
    drive_.side = side < 0.0F ? -1 : 1;
    drive_.stalling = 0;
  }

  [[nodiscard]] bool manoeuvre_is_over() const {
    switch (drive_.manoeuvre) {
      case Manoeuvre::ram:
        return !rams() || car_.speed() < min_moving_speed ||
               !within(car_.position, target_->position, tuning_.ram_reach) ||
               dot(car_.forward, target_->position - car_.position) < 0.0F;
      case Manoeuvre::back_round:
        return now_ >= drive_.until || std::abs(bearing_) < from_degrees(tuning_.turned) ||
               wall_at(-1.0F);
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
    } else if (following && drive_.stalling >= to_ticks(tuning_.stall)) {
      if (drive_.is_stuck()) {
        drive_.stalls.pop_front();
      }
      drive_.stalls.push_back(now_);
      begin(Manoeuvre::reverse_out, to_ticks(tuning_.reverse_out), -bearing_);
    } else if (following && rams() && can_ram(car_, *target_, tuning_) &&
               ahead_.left < 2.0F * tuning_.ram_reach) {
      begin(Manoeuvre::ram, 0, cross(target_->forward, car_.position - target_->position));
    } else if (following && aim_is_behind() && !drive_.at_end && now_ >= drive_.until &&
               car_.speed() < tuning_.turning_pace && !wall_at(-1.0F)) {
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

  [[nodiscard]] float wanted_speed() const {
    if (aim_is_behind() && now_ >= drive_.until && !wall_at(-1.0F)) {
      return 0.0F;  // to back round
    }
    const float top =
        spec_.top_speed * (style_.boost ? nav_.sim.physics().boost_speed.value : 1.0F);
    const float bend =
        std::abs(pursuit_curvature(rear_axle_of(car_, spec_), car_.forward, ahead_.aim));
    const float bend_speed = std::sqrt(tuning_.lateral / max(bend, 1e-4F));
    const float leaving =
        drive_.route.ends_short ? 0.0F : max(dot(goal_.velocity, ahead_.last_direction), 0.0F);
    if (drive_.at_end && leaving < min_moving_speed) {
      return 0.0F;
    }
    const float gap_speed = leaving + tuning_.gap_gain * room();
    const float stop_speed = std::sqrt(square(leaving) + 2.0F * braking_ * max(room(), 0.0F));
    return max(std::min({style_.speed_share * top, bend_speed, ahead_.corner_speed, gap_speed,
                         stop_speed}),
               0.0F);
  }

  Input follow() {
    const float wanted = wanted_speed();
    const bool at_wall = wall_at(1.0F);
    if (wanted > min_moving_speed && std::abs(car_.speed()) < min_moving_speed) {
      drive_.stalling += at_wall ? wall_stall_weight : 1;
    } else {
      drive_.stalling = 0;
    }
    // Stop short of a wall that the turn would not clear. The car then stalls and reverses out.
    Input input = controls(at_wall && turn_meets_wall() ? 0.0F : wanted, steer_at(ahead_.aim));
    const bool sharp = std::abs(bearing_) > from_degrees(tuning_.sharp_bend);
    input.handbrake =
        input.handbrake || (style_.handbrake && sharp && car_.speed() > tuning_.handbrake_pace);
    input.boost = style_.boost && std::abs(bearing_) < straight_on &&
                  wanted - car_.speed() > tuning_.boost_shortfall;
    return input;
  }

  /// Returns whether to ram with a PIT, which needs a target driving the same way. Any other target
  /// is hit squarely.
  [[nodiscard]] bool pits() const {
    return style_.pit && target_ != nullptr && target_->speed() > tuning_.turning_pace &&
           dot(car_.forward, target_->forward) > cosine(from_degrees(tuning_.ram_angle));
  }

  [[nodiscard]] Vec2 ram_aim() const {
    if (pits()) {
      return pit_aim(car_, *target_, drive_.side, nav_);
    }
    const float time_to_it =
        distance(car_.position, target_->position) / max(car_.speed(), tuning_.turning_pace);
    return target_->position + target_->velocity * min(time_to_it, tuning_.lookahead);
  }

  [[nodiscard]] Input ram() const {
    const float closing = tuning_.ram_closing * (pits() ? tuning_.pit_closing.value : 1.0F);
    Input input =
        controls(max(dot(target_->velocity, car_.forward), 0.0F) + closing, steer_at(ram_aim()));
    input.boost = style_.boost;
    return input;
  }

  [[nodiscard]] Input back_off() const {
    // The last of the gap closes slowly from the side, so a PIT follows through.
    const Tick begun = drive_.until - to_ticks(tuning_.back_off);
    if (now_ - begun < follow_through && pits()) {
      return ram();
    }
    const float speed = max(dot(goal_.velocity, car_.forward), 0.0F) - tuning_.reverse_speed;
    return controls(speed, car_.speed() > 0.0F ? steer_at(ahead_.aim) : std::int16_t{0});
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
  float braking_;  ///< m/s²
  RouteLookahead ahead_;
  float bearing_;  ///< rad from its nose to the point that it steers at
};

}  // namespace

Input drive_to(DriveState& drive, const Vehicle& car, const DriveGoal& goal,
               const DriveStyle& style, const NavContext& nav) {
  const Tick memory = to_ticks(nav.tuning.wheel.stall_memory);
  while (!drive.stalls.empty() && nav.sim.tick() - drive.stalls[0] > memory) {
    drive.stalls.pop_front();
  }
  update_route(drive.route, car, goal.place, style.repath_ticks, nav);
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
