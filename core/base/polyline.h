#pragma once

// Polylines measured by arc length: the centre lines of roads, lanes and turns.

#include <span>
#include <vector>

#include "core/base/box.h"
#include "core/base/vec2.h"

namespace lockstep {

/// A point on a line, and the line's direction there.
struct LinePoint {
  Vec2 at;
  Vec2 direction;
  float along = 0.0F;  ///< m from the line's start
};

/// A line through points, addressed by the distance along it.
class Polyline {
 public:
  Polyline() = default;

  /// Drops points that repeat their predecessor. `points` must not be empty; the result always has
  /// two corners or more.
  explicit Polyline(std::span<const Vec2> points);

  [[nodiscard]] std::span<const LinePoint> corners() const { return corners_; }
  [[nodiscard]] std::vector<Vec2> points() const;
  [[nodiscard]] const LinePoint& front() const { return corners_.front(); }
  [[nodiscard]] const LinePoint& back() const { return corners_.back(); }
  [[nodiscard]] float length() const { return length_; }

  /// Returns the point at that distance. Past either end, the line is extended straight on.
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

  /// Returns the points between two distances, which may lie past the ends.
  [[nodiscard]] std::vector<Vec2> between(float from, float to) const;
  void append_between(float from, float to, std::vector<Vec2>& points) const;

  [[nodiscard]] Polyline reversed() const;

  /// Returns the parallel line `right` metres to the right.
  [[nodiscard]] Polyline shifted(float right) const;

  /// Returns the line with each corner replaced by a curve that passes within `leeway` of it.
  [[nodiscard]] Polyline rounded(float leeway) const;

 private:
  std::vector<LinePoint> corners_;
  float length_ = 0.0F;
};

/// Appends the cubic Bézier curve from `a` to `d`, both included, in steps of a few degrees.
void append_curve(std::vector<Vec2>& points, Vec2 a, Vec2 b, Vec2 c, Vec2 d);

}  // namespace lockstep
