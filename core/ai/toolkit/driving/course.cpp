#include "core/ai/toolkit/driving/course.h"

namespace lockstep {
namespace {

constexpr float min_corner_radius = 3.0F;  // m

/// Returns the radius on which a car rounds the corner between two legs, if it starts to turn `cut`
/// metres before it.
float corner_radius(Vec2 in, Vec2 out, float cut) {
  const float half_turn_tangent = std::abs(cross(in, out)) / max(1.0F + dot(in, out), 1e-3F);
  return max(cut / max(half_turn_tangent, 1e-3F), min_corner_radius);
}

}  // namespace

Course::Course(std::span<const Vec2> points, const CourseEnd& end, float top_speed,
               const Vehicle& car, const VehicleSpec& spec, const DriveToTuning& tuning)
    : line_(points),
      end_(end),
      tuning_(tuning),
      top_speed_(top_speed),
      half_wheelbase_(0.5F * spec.wheelbase),
      braking_(min(tuning.braking, spec.brake)),
      leaving_(max(dot(end.velocity, line_.back().direction), 0.0F)),
      start_{rear_axle_of(car, spec), car.forward, car.speed(),
             clamp(dot(car.position - points[0], line_.front().direction), 0.0F,
                   line_.corners()[1].along)} {}

Vec2 Course::aim(const CoursePose& pose, float aside) const {
  const float lookahead =
      min(max(tuning_.lookahead * pose.speed, tuning_.least_lookahead), tuning_.most_lookahead);
  const float past = pose.along + lookahead - line_.length();
  const LinePoint point = line_.at(min(pose.along + lookahead, line_.length()));
  return point.at + limit_length(end_.velocity * pose.time, max(past, 0.0F)) +
         right_of(point.direction) * aside;
}

float Course::left(const CoursePose& pose) const {
  // A car beside or past the end still has to drive to it.
  return max(line_.length() + leaving_ * pose.time - pose.along,
             distance(centre_of(pose), line_.back().at + end_.velocity * pose.time)) +
         end_.beyond;
}

bool Course::is_at_end(const CoursePose& pose) const {
  return left(pose) - end_.gap <= near_enough;
}

float Course::corner_speed(float along, float at_most) const {
  const std::span<const LinePoint> corners = line_.corners();
  float lowest = square(at_most);
  auto corner = std::ranges::upper_bound(corners, along, {}, &LinePoint::along);
  for (; corner < corners.end() - 1 &&
         2.0F * braking_ * (corner->along - along - tuning_.least_lookahead) < lowest;
       ++corner) {
    const float shorter_leg =
        min(corner->along - corner[-1].along, corner[1].along - corner->along);
    const float cut = min(0.5F * shorter_leg, tuning_.least_lookahead);
    const float radius = corner_radius(corner[-1].direction, corner->direction, cut);
    lowest = min(lowest, tuning_.lateral * radius +
                             2.0F * braking_ * max(corner->along - along - cut, 0.0F));
  }
  return std::sqrt(lowest);
}

float Course::speed_limit(const CoursePose& pose, float curvature) const {
  const float room = left(pose) - end_.gap;
  if (room <= near_enough && leaving_ < min_moving_speed) {
    return 0.0F;
  }
  const float bend_speed = std::sqrt(tuning_.lateral / max(std::abs(curvature), 1e-4F));
  const float gap_speed = max(leaving_ + tuning_.gap_gain * room, 0.0F);
  const float stop_speed = std::sqrt(square(leaving_) + 2.0F * braking_ * max(room, 0.0F));
  return corner_speed(pose.along, std::min({top_speed_, bend_speed, gap_speed, stop_speed}));
}

void Course::advance(CoursePose& pose) const {
  // A car that cuts a corner is beside the next leg before it reaches the end of this one.
  const Vec2 centre = centre_of(pose);
  const LinePoint here = line_.at(pose.along);
  const LinePoint next = line_.at(pose.along + distance(centre, here.at));
  const float on_this = max(dot(centre - here.at, here.direction), 0.0F);
  const float on_next = next.along + dot(centre - next.at, next.direction);
  pose.along += on_this;
  if (on_next > pose.along &&
      distance(centre, line_.at(on_next).at) < distance(centre, line_.at(pose.along).at)) {
    pose.along = on_next;
  }
}

}  // namespace lockstep
