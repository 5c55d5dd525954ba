#pragma once

#include <span>
#include <vector>

#include "core/base/box.h"
#include "core/base/vec2.h"

namespace lockstep {

/// A place on a line, and the way that the line runs from there.
struct LinePoint {
  Vec2 at;
  Vec2 direction;
  float along = 0.0F;  ///< m from the line's start
};

/// A line through points, measured along its length.
class Polyline {
 public:
  Polyline() = default;

  /// Drops points that repeat their predecessor. It keeps two at least, so it needs one.
  explicit Polyline(std::span<const Vec2> points);

  [[nodiscard]] std::span<const LinePoint> corners() const { return corners_; }
  [[nodiscard]] std::vector<Vec2> points() const;
  [[nodiscard]] const LinePoint& front() const { return corners_.front(); }
  [[nodiscard]] const LinePoint& back() const { return corners_.back(); }
  [[nodiscard]] float length() const { return length_; }

  /// Past either end the line goes straight on.
  [[nodiscard]] LinePoint at(float along) const {
    const LinePoint* corner = corners_.data();
    for (std::size_t count = corners_.size() - 1; count > 1;) {
      const std::size_t half = count / 2;
      corner += corner[half].along <= along ? half : 0;
      count -= half;
    }
    return {corner->at + corner->direction * (along - corner->along), corner->direction, along};
  }

  [[nodiscard]] LinePoint nearest(Vec2 point) const;

  /// The points of a stretch, which may reach past the ends.
  [[nodiscard]] std::vector<Vec2> between(float from, float to) const;

  [[nodiscard]] Polyline reversed() const;

  /// The parallel line that far to the right.
  [[nodiscard]] Polyline shifted(float right) const;

  /// With each corner turned into a curve that strays at most `leeway` from it.
  [[nodiscard]] Polyline rounded(float leeway) const;

 private:
  std::vector<LinePoint> corners_;
  float length_ = 0.0F;
};

/// Appends the cubic Bézier curve from `a` to `d`, both included, in steps of a few degrees.
void append_curve(std::vector<Vec2>& points, Vec2 a, Vec2 b, Vec2 c, Vec2 d);

}  // namespace lockstep
