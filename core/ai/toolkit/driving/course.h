#pragma once

// The steering and speed laws of `drive_to` along a route. The driver applies them to its car, and
// to the futures that it imagines.

#include "core/ai/toolkit/driving/driving.h"
#include "core/base/polyline.h"

namespace lockstep {

/// A car on a course, now or in an imagined future.
struct CoursePose {
  Vec2 axle;  ///< the rear one
  Vec2 forward;
  float speed = 0.0F;  ///< m/s
  float along = 0.0F;  ///< m of the course that lie behind it
  float time = 0.0F;   ///< s from now
};

/// What happens at the end of a course.
struct CourseEnd {
  Vec2 velocity;        ///< m/s at which the end moves
  float gap = 0.0F;     ///< m short of it that the car stays
  float beyond = 0.0F;  ///< m of route past the last point
};

/// A route, with the speed at which a car may drive each part of it.
class Course {
 public:
  /// `points` are two or more, and the car is between the first two.
  Course(std::span<const Vec2> points, const CourseEnd& end, float top_speed, const Vehicle& car,
         const VehicleSpec& spec, const DriveToTuning& tuning);

  [[nodiscard]] const CoursePose& start() const { return start_; }
  [[nodiscard]] float top_speed() const { return top_speed_; }

  /// Returns the point to steer at, so as to drive `aside` metres to the right of the course.
  [[nodiscard]] Vec2 aim(const CoursePose& pose, float aside) const;

  /// Returns the metres to the end.
  [[nodiscard]] float left(const CoursePose& pose) const;

  /// Returns whether the car has come as near to the end as its gap allows.
  [[nodiscard]] bool is_at_end(const CoursePose& pose) const;

  /// Returns whether the car has passed the place where the end is now. Beyond it the course is a
  /// guess.
  [[nodiscard]] bool is_past_end(const CoursePose& pose) const {
    return pose.along > line_.length();
  }

  /// Returns the lowest of the top speed and those that the present `curvature` (1/m), the corners
  /// ahead and the end allow.
  [[nodiscard]] float speed_limit(const CoursePose& pose, float curvature) const;

  /// Updates `along` for a pose that has moved.
  void advance(CoursePose& pose) const;

 private:
  [[nodiscard]] Vec2 centre_of(const CoursePose& pose) const {
    return pose.axle + pose.forward * half_wheelbase_;
  }
  [[nodiscard]] float corner_speed(float along, float at_most) const;

  Polyline line_;
  CourseEnd end_;
  const DriveToTuning& tuning_;
  float top_speed_;
  float half_wheelbase_;
  float braking_;  ///< m/s²
  float leaving_;  ///< m/s at which the end moves on along the course
  CoursePose start_;
};

/// How near to its gap, in metres, a car must come to have arrived.
inline constexpr float near_enough = 1.0F;

/// A car that is slower than this, in m/s, counts as not moving.
inline constexpr float min_moving_speed = 0.5F;

}  // namespace lockstep
