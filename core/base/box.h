#pragma once

// Rectangles on the ground plane, axis-aligned and oriented, with overlap tests and clipping.

#include <cmath>
#include <optional>

#include "core/base/float4.h"
#include "core/base/vec2.h"

namespace lockstep {

/// An axis-aligned bounding box. The default one is empty.
struct Bounds {
  Vec2 low{float_max, float_max};
  Vec2 high{-float_max, -float_max};

  constexpr void include(Vec2 point) {
    low = {min(low.x, point.x), min(low.z, point.z)};
    high = {max(high.x, point.x), max(high.z, point.z)};
  }

  constexpr void include(const Bounds& other) {
    low = {min(low.x, other.low.x), min(low.z, other.low.z)};
    high = {max(high.x, other.high.x), max(high.z, other.high.z)};
  }

  /// Returns the bounds of all that these cover as they move by `way`.
  [[nodiscard]] constexpr Bounds swept(Vec2 way) const {
    return {low + Vec2{min(way.x, 0.0F), min(way.z, 0.0F)},
            high + Vec2{max(way.x, 0.0F), max(way.z, 0.0F)}};
  }

  [[nodiscard]] constexpr Bounds grown(float margin) const {
    return {low - Vec2{margin, margin}, high + Vec2{margin, margin}};
  }
};

constexpr Bounds bounds_of(Vec2 a, Vec2 b) {
  return {{min(a.x, b.x), min(a.z, b.z)}, {max(a.x, b.x), max(a.z, b.z)}};
}

constexpr Bounds bounds_around(Vec2 centre, float reach) {
  return Bounds{centre, centre}.grown(reach);
}

constexpr bool overlap(const Bounds& a, const Bounds& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

/// An area to test against many bounds that are stored in memory. It compares all four sides at
/// once, since it is hard to predict which of them fails. Bounds that have only just been computed
/// belong here and not in the tests, whose one wide load would wait for their stores.
class BoundsTest {
 public:
  explicit BoundsTest(const Bounds& area)
      : inward_(area.low.x, area.low.z, -area.high.x, -area.high.z),
        outward_(area.high.x, area.high.z, -area.low.x, -area.low.z) {}

  [[nodiscard]] bool overlaps(const Bounds& stored) const {
    return in_all_lanes(sides_of(stored) <= outward_);
  }

  /// Returns whether the area lies within `stored`, and touches none of its edges.
  [[nodiscard]] bool is_inside(const Bounds& stored) const {
    return in_all_lanes(sides_of(stored) < inward_);
  }

 private:
  static Float4 sides_of(const Bounds& stored) {
    return __builtin_bit_cast(Float4::Lanes, stored) * Float4::Lanes{1.0F, 1.0F, -1.0F, -1.0F};
  }

  Float4 inward_;
  Float4 outward_;
};

/// An oriented rectangle.
struct Box {
  Vec2 centre;
  Vec2 forward{0.0F, 1.0F};
  float half_length = 0.0F;
  float half_width = 0.0F;

  [[nodiscard]] constexpr Box grown(float margin) const {
    return {centre, forward, half_length + margin, half_width + margin};
  }

  /// Returns the half-extent of the box along a unit vector.
  [[nodiscard]] float extent_along(Vec2 axis) const {
    return half_length * std::abs(dot(forward, axis)) + half_width * std::abs(cross(forward, axis));
  }
};

/// Returns the box that covers the segment from `a` to `b` and `half_width` to either side of it.
inline Box box_along(Vec2 a, Vec2 b, float half_width) {
  return {lerp(a, b, 0.5F), normalized(b - a), 0.5F * distance(a, b), half_width};
}

inline Bounds bounds_of(const Box& box) {
  const Vec2 ahead{std::abs(box.forward.x), std::abs(box.forward.z)};
  const Vec2 reach = ahead * box.half_length + Vec2{ahead.z, ahead.x} * box.half_width;
  return {box.centre - reach, box.centre + reach};
}

/// A separating-axis test. Boxes that only share an edge do not overlap.
inline bool overlap(const Box& a, const Box& b) {
  const Vec2 apart = b.centre - a.centre;
  const float aligned = std::abs(dot(a.forward, b.forward));
  const float across = std::abs(cross(a.forward, b.forward));
  const auto meets_sides_of = [&](const Box& own, const Box& other) {
    return std::abs(cross(own.forward, apart)) <
               own.half_width + other.half_width * aligned + other.half_length * across &&
           std::abs(dot(own.forward, apart)) <
               own.half_length + other.half_length * aligned + other.half_width * across;
  };
  return meets_sides_of(a, b) && meets_sides_of(b, a);
}

/// The contact between two overlapping shapes.
struct Penetration {
  Vec2 point;
  Vec2 normal;  ///< from the first shape into the second
  float depth = 0.0F;
};

/// Returns the contact along the axis of least penetration, or nothing if the boxes are apart.
std::optional<Penetration> touch(const Box& a, const Box& b);

/// A range of numbers, such as a stretch of a line. The default one is empty.
struct Interval {
  float from = float_max;
  float to = -float_max;

  [[nodiscard]] constexpr bool empty() const { return to < from; }

  constexpr void include(const Interval& other) {
    from = min(from, other.from);
    to = max(to, other.to);
  }
};

/// Returns the part of a segment that lies in `box`, in metres from `start`.
Interval clip(const Box& box, Vec2 start, Vec2 direction, float segment_length);

}  // namespace lockstep
