#include "core/base/polyline.h"

#include <algorithm>

#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float min_segment_length = 0.05F;       // m
constexpr float curve_step = from_degrees(8.0F);  // rad
// A wide curve takes smaller steps, so that it has no corner that a fast car would feel.
constexpr float finest_curve_step = from_degrees(1.0F);  // rad
constexpr float curve_stride = 5.0F;                     // m

}  // namespace

Polyline::Polyline(std::span<const Vec2> points) {
  corners_.reserve(points.size());
  corners_.push_back({points.front(), {0.0F, 1.0F}, 0.0F});
  for (const Vec2 point : points) {
    LinePoint& last = corners_.back();
    const float step = distance(last.at, point);
    if (step >= min_segment_length) {
      last.direction = (point - last.at) * (1.0F / step);
      length_ += step;
      corners_.push_back({point, last.direction, length_});
    }
  }
  if (corners_.size() == 1) {
    corners_.push_back(corners_.front());
  }
}

std::vector<Vec2> Polyline::points() const { return between(0.0F, length_); }

LinePoint Polyline::nearest(Vec2 point) const {
  LinePoint best = front();
  for (std::size_t index = 0; index + 1 < corners_.size(); ++index) {
    const LinePoint& start = corners_[index];
    const float step = clamp(dot(point - start.at, start.direction), 0.0F,
                             corners_[index + 1].along - start.along);
    const Vec2 foot = start.at + start.direction * step;
    if (length_squared(foot - point) < length_squared(best.at - point)) {
      best = {foot, start.direction, start.along + step};
    }
  }
  return best;
}

std::vector<Vec2> Polyline::between(float from, float to) const {
  std::vector<Vec2> points;
  append_between(from, to, points);
  return points;
}

void Polyline::append_between(float from, float to, std::vector<Vec2>& points) const {
  // A very short segment at either end could point anywhere, and the end directions matter most.
  constexpr float sliver = 0.2F;
  points.push_back(at(from).at);
  for (const LinePoint& corner : corners_) {
    if (corner.along > from + sliver && corner.along < to - sliver) {
      points.push_back(corner.at);
    }
  }
  points.push_back(at(to).at);
}

Polyline Polyline::reversed() const {
  std::vector<Vec2> backwards = points();
  std::reverse(backwards.begin(), backwards.end());
  return Polyline(backwards);
}

Polyline Polyline::shifted(float right) const {
  std::vector<Vec2> points;
  Vec2 before = front().direction;
  for (const LinePoint& corner : corners_) {
    const Vec2 mitre = normalized(before + corner.direction);
    const Vec2 point = corner.at + right_of(mitre) * (right / max(dot(mitre, before), 0.5F));
    // Inside a bend tighter than the shift, the parallel would double back.
    if (points.empty() || dot(point - points.back(), before) > 0.0F) {
      points.push_back(point);
    }
    before = corner.direction;
  }
  return Polyline(points);
}

Polyline Polyline::rounded(float leeway) const {
  std::vector<Vec2> points{front().at};
  for (std::size_t index = 1; index + 1 < corners_.size(); ++index) {
    const LinePoint& before = corners_[index - 1];
    const LinePoint& corner = corners_[index];
    const float angle = std::abs(angle_between(before.direction, corner.direction));
    if (angle < 0.5F * curve_step) {
      points.push_back(corner.at);
      continue;
    }
    const float room = min(corner.along - before.along, corners_[index + 1].along - corner.along);
    const float tangent = min(0.5F * room, 4.0F * leeway / angle);
    const Vec2 in = before.direction * tangent;
    const Vec2 out = corner.direction * tangent;
    append_curve(points, corner.at - in, corner.at - in * (1.0F / 3.0F),
                 corner.at + out * (1.0F / 3.0F), corner.at + out);
  }
  points.push_back(back().at);
  return Polyline(points);
}

void append_curve(std::vector<Vec2>& points, Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const float turning =
      std::abs(angle_between(b - a, c - b)) + std::abs(angle_between(c - b, d - c));
  const float fine = min(distance(a, d) / curve_stride, turning / finest_curve_step);
  const int steps = turning < 0.01F ? 1 : 2 + static_cast<int>(max(turning / curve_step, fine));
  for (int step = 0; step <= steps; ++step) {
    const float t = static_cast<float>(step) / static_cast<float>(steps);
    const Vec2 middle = lerp(b, c, t);
    points.push_back(lerp(lerp(lerp(a, b, t), middle, t), lerp(middle, lerp(c, d, t), t), t));
  }
}

}  // namespace lockstep
