#pragma once

#include "core/base/disc.h"
#include "core/base/point3.h"
#include "core/world/level/level.h"

namespace lockstep {

/// A structure, or one side of a building: a box that reaches from `base` up to a top, which may
/// rise along its length.
struct Solid {
  Box box;
  float base = 0.0F;   ///< m
  float top = 0.0F;    ///< m, over its centre
  float grade = 0.0F;  ///< m that its top rises in a metre

  /// The height of its top where it comes nearest to `place`.
  [[nodiscard]] float top_near(Vec2 place) const {
    const float along = dot(place - box.centre, box.forward);
    return top + grade * clamp(along, -box.half_length, box.half_length);
  }

  /// Whether it reaches into `levels` where it comes nearest to `place`.
  [[nodiscard]] bool spans(Vec2 place, Interval levels) const {
    return levels.to > base && levels.from < top_near(place);
  }

  /// Whether `place` lies over or under it. A millimetre's margin closes the seam between two.
  [[nodiscard]] bool covers(Vec2 place) const;

  /// The share of the way from `from` to `to` at which that line enters it; 1 when it does not.
  [[nodiscard]] float entry_fraction(Point3 from, Point3 to) const;
};

Box footprint_of(const LevelStructure& structure);
Solid solid_of(const LevelStructure& structure);

}  // namespace lockstep
