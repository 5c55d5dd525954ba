#pragma once

// The local planner of `drive_to`. It imagines the next seconds on lines beside the route and at
// several speeds, and keeps the best that meets no hazard: a dynamic window, over the route.

#include <optional>

#include "core/ai/toolkit/driving/course.h"
#include "core/ai/toolkit/driving/hazards.h"

namespace lockstep {

/// Looks ahead for one driver, in one tick.
class SwervePlanner {
 public:
  SwervePlanner(const Vehicle& car, const VehicleSpec& spec, const DriveGoal& goal,
                const DriveStyle& style, const NavContext& nav);

  /// Returns the line that allows the most speed for the least deviation.
  [[nodiscard]] Swerve choose_line(const Course& course, float present_aside) const;

  /// Returns the highest speed, up to `wanted`, from which the car could still stop clear of
  /// everything on that line, even if the others brake.
  [[nodiscard]] float safe_speed(const Course& course, float aside, float wanted) const;

  /// Returns whether the car can go on reversing with that steering, from -1 to 1.
  [[nodiscard]] bool can_reverse(float steering) const;

  /// Returns whether nothing is near enough to be hit in a slide.
  [[nodiscard]] bool has_room_to_slide() const;

 private:
  /// A future to try: follow a line at up to `speed`, and brake after `brake_after` seconds.
  struct Trial {
    float aside;
    float speed;
    std::optional<float> brake_after;
    float care = 1.0F;  ///< see `FutureBody`
  };

  struct Conflict {
    float harm;     ///< grows with the speed, and is greater for a person
    bool is_guess;  ///< it lies past the end of the course
  };

  [[nodiscard]] std::optional<Conflict> first_conflict(const Course& course,
                                                       const Trial& trial) const;
  [[nodiscard]] float least_harmful_line(const Course& course, float present_aside) const;
  void move(CoursePose& pose, float steer, float speed) const;
  [[nodiscard]] FutureBody body_at(const CoursePose& pose, float y) const;

  const Vehicle& car_;
  const VehicleSpec& spec_;
  const Sim& sim_;
  const DriveToTuning& tuning_;
  float launch_;   ///< m/s²
  float braking_;  ///< m/s²
  float horizon_;  ///< s
  Hazards hazards_;
};

}  // namespace lockstep
