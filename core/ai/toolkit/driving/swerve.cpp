#include "core/ai/toolkit/driving/swerve.h"

#include <array>

#include "core/base/pure_pursuit.h"
#include "core/base/trig.h"
#include "core/sim/vehicles/drivetrain.h"

namespace lockstep {
namespace {

constexpr float rollout_step = 0.1F;  // s
constexpr int speed_bisections = 4;
constexpr float speed_in_reach = 12.0F;  // m/s above the present speed that the shares refer to
constexpr std::array speed_shares{1.0F, 0.7F, 0.45F, 0.25F, 0.12F};
constexpr float off_side_cost = 0.01F;  // so that two who meet head on both keep to their kerbs
constexpr float last_care = 0.25F;      // of the margins, when no line is clear with all of them
constexpr float person_harm = 10.0F;    // times that of hitting a thing
constexpr float reverse_room = 0.4F;    // m

float tangent_of(float angle) { return sine(angle) / cosine(angle); }

struct Candidate {
  float aside;
  float share;
  float worth;
};

/// Returns every line at every share of the speed, the best first.
std::vector<Candidate> list_candidates(float present_aside, float kerb,
                                       const SwerveTuning& tuning) {
  std::vector<Candidate> all;
  all.reserve(speed_shares.size() * static_cast<std::size_t>(2 * tuning.lines + 1));
  for (const float share : speed_shares) {
    for (std::int32_t line = -tuning.lines; line <= tuning.lines; ++line) {
      const float aside = tuning.spacing * static_cast<float>(line);
      const float cost = tuning.aside_cost * std::abs(aside) +
                         tuning.change_cost * std::abs(aside - present_aside) +
                         (aside * kerb < 0.0F ? off_side_cost : 0.0F);
      all.push_back({aside, share, share - cost});
    }
  }
  std::ranges::stable_sort(all, std::greater{}, &Candidate::worth);
  return all;
}

}  // namespace

SwervePlanner::SwervePlanner(const Vehicle& car, const VehicleSpec& spec, const DriveGoal& goal,
                             const DriveStyle& style, const NavContext& nav)
    : car_(car),
      spec_(spec),
      sim_(nav.sim),
      tuning_(nav.tuning.wheel),
      launch_(spec.launch * (style.boost ? sim_.physics().boost_force.value : 1.0F)),
      braking_(tuning_.swerve.brake_share * spec.brake),
      horizon_(max(tuning_.swerve.horizon, tuning_.swerve.reaction + car.speed() / braking_)),
      hazards_(car, goal, style,
               spec.length + horizon_ * (std::abs(car.speed()) + 0.5F * launch_ * horizon_),
               horizon_, nav) {}

/// Moves a pose by one step, as a bicycle whose tyres hold, and leaves it at `speed`.
void SwervePlanner::move(CoursePose& pose, float steer, float speed) const {
  const float mean_speed = 0.5F * (pose.speed + speed);
  const float tightest = spec_.grip / max(square(mean_speed), 1e-3F);
  const float turn =
      clamp(tangent_of(steer) / spec_.wheelbase, -tightest, tightest) * mean_speed * rollout_step;
  const Vec2 half = direction_of(0.5F * turn);
  const Vec2 chord = pose.forward * half.z + right_of(pose.forward) * half.x;
  pose.axle += chord * (mean_speed * rollout_step);
  pose.forward = chord * half.z + right_of(chord) * half.x;
  pose.speed = speed;
  pose.time += rollout_step;
}

FutureBody SwervePlanner::body_at(const CoursePose& pose, float y) const {
  const Vec2 centre = pose.axle + pose.forward * (0.5F * spec_.wheelbase);
  const float speed = std::abs(pose.speed);
  return {{centre, pose.speed < 0.0F ? -pose.forward : pose.forward,
           0.5F * max(spec_.length, speed * rollout_step), 0.5F * spec_.width},
          sim_.world().surface_at(centre, y, sim_.physics().step),
          speed,
          pose.time};
}

std::optional<SwervePlanner::Conflict> SwervePlanner::first_conflict(const Course& course,
                                                                     const Trial& trial) const {
  const PhysicsTuning& physics = sim_.physics();
  const Forecast forecast = trial.brake_after ? Forecast::braking : Forecast::steady;
  const float gain = min(tuning_.speed_gain, 1.0F / rollout_step);
  CoursePose pose = course.start();
  pose.speed = max(pose.speed, 0.0F);
  FutureBody body{sim_.box_of(car_), car_.y};
  float steer = car_.steer;
  while (pose.time < horizon_ || (trial.brake_after && pose.speed > 0.0F)) {
    const float curvature =
        pursuit_curvature(pose.axle, pose.forward, course.aim(pose, trial.aside));
    const float lock = steering_lock(pose.speed, spec_, physics);
    steer = approach(steer, clamp(arctangent(curvature * spec_.wheelbase), -lock, lock),
                     physics.steer_rate * rollout_step);
    const float wanted = min(trial.speed, course.speed_limit(pose, curvature));
    const float engine = max(launch_ * (1.0F - pose.speed / sim_.max_speed_of(car_)), 0.0F);
    const float driving =
        wanted > 0.0F ? clamp(gain * (wanted - pose.speed), -spec_.brake, engine) : -spec_.brake;
    const float braked =
        clamp((pose.time - trial.brake_after.value_or(horizon_)) / rollout_step + 1.0F, 0.0F, 1.0F);
    const float accel = lerp(driving, min(driving, -braking_), braked);
    move(pose, steer, max(pose.speed + accel * rollout_step, 0.0F));
    course.advance(pose);
    const float was_at = body.y;
    body = body_at(pose, body.y);
    body.care = trial.care;
    const bool falls_off = trial.aside != 0.0F && was_at - body.y > physics.step;
    if (falls_off || hazards_.conflict(body, forecast)) {
      return Conflict{(1.0F + pose.speed) * (hazards_.meets_person(body) ? person_harm : 1.0F),
                      course.is_past_end(pose)};
    }
  }
  return trial.brake_after && hazards_.hems_in(body) ? std::optional(Conflict{0.0F, false})
                                                     : std::nullopt;
}

/// Returns the line on which to brake, when none lets the car drive on.
float SwervePlanner::least_harmful_line(const Course& course, float present_aside) const {
  const SwerveTuning& tuning = tuning_.swerve;
  float best = present_aside;
  float least = float_max;
  for (std::int32_t line = -tuning.lines; line <= tuning.lines; ++line) {
    const float aside = tuning.spacing * static_cast<float>(line);
    const float harm =
        first_conflict(course, {aside, 0.0F, {}, last_care}).value_or(Conflict{}).harm +
        tuning.change_cost * std::abs(aside - present_aside);
    best = harm < least ? aside : best;
    least = min(least, harm);
  }
  return best;
}

Swerve SwervePlanner::choose_line(const Course& course, float present_aside) const {
  const float in_reach = min(max(car_.speed(), 0.0F) + speed_in_reach, course.top_speed());
  for (const Candidate& each :
       list_candidates(present_aside, kerb_side(sim_.world().plan.drive_on), tuning_.swerve)) {
    const float speed = each.share * in_reach;
    const std::optional<Conflict> conflict = first_conflict(course, {each.aside, speed});
    if (!conflict || conflict->is_guess) {
      return {each.aside, conflict ? 0.0F : speed};
    }
  }
  return {least_harmful_line(course, present_aside)};
}

float SwervePlanner::safe_speed(const Course& course, float aside, float wanted) const {
  const auto is_safe = [&](float speed) {
    return !first_conflict(course, {aside, speed, tuning_.swerve.reaction.value});
  };
  if (is_safe(wanted)) {
    return wanted;
  }
  // Outside this range the pedals are fully down anyway.
  float low = max(car_.speed() - spec_.brake / tuning_.speed_gain, 0.0F);
  float high = min(wanted, car_.speed() + launch_ / tuning_.speed_gain);
  float safe = 0.0F;
  for (int count = 0; count < speed_bisections && low < high; ++count) {
    const float middle = 0.5F * (low + high);
    if (is_safe(middle)) {
      safe = middle;
      low = middle;
    } else {
      high = middle;
    }
  }
  return safe;
}

bool SwervePlanner::can_reverse(float steering) const {
  const float speed = max(-car_.speed(), min_moving_speed);
  const float reach =
      reverse_room + speed * tuning_.swerve.reaction + square(speed) / (2.0F * braking_);
  CoursePose pose{rear_axle_of(car_, spec_), car_.forward, -speed};
  while (pose.time * speed < reach) {
    move(pose, steering * steering_lock(speed, spec_, sim_.physics()), -speed);
    if (hazards_.conflict(body_at(pose, car_.y), Forecast::braking)) {
      return false;
    }
  }
  return true;
}

bool SwervePlanner::has_room_to_slide() const {
  const float slide = square(car_.speed()) / (2.0F * braking_);
  Box room = sim_.box_of(car_).grown(0.5F * slide + spec_.width);
  room.centre += normalized(car_.velocity) * (0.5F * slide);
  return !hazards_.conflict({room, car_.y, car_.speed(), 0.5F * horizon_}, Forecast::braking);
}

}  // namespace lockstep
