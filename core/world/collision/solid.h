#pragma once

// The static collision shape: an upright box with an optionally sloped top.

#include "core/base/disc.h"
#include "core/base/point3.h"
#include "core/world/level/level.h"

namespace lockstep {

/// A `pole` is furniture too thin to hide anything, and a `barrier` is a parapet, the bank of
/// water or the seat of a bench. Both stop bodies, but neither sight nor shots. Nothing stands on a
/// barrier. A `swept_barrier` stands where buses swing out, and lets vehicles of their size pass.
enum class SolidKind : std::uint8_t {
  structure,
  building,
  furniture,
  pole,
  barrier,
  swept_barrier
};

/// A structure, a fixture, or one wall of a building. It extends from `base` up to a top, which may
/// rise along its length.
struct Solid {
  Box box;
  float base = 0.0F;   ///< m
  float top = 0.0F;    ///< m, over its centre
  float grade = 0.0F;  ///< rise of the top per metre of length
  SolidKind kind = SolidKind::structure;

  [[nodiscard]] bool is_opaque() const { return kind < SolidKind::pole; }

  /// Returns the height of the top at the point closest to `place`.
  [[nodiscard]] float top_near(Vec2 place) const {
    const float along = dot(place - box.centre, box.forward);
    return top + grade * clamp(along, -box.half_length, box.half_length);
  }

  /// Returns whether the solid overlaps that range of heights at the point closest to `place`.
  [[nodiscard]] bool spans(Vec2 place, Interval heights) const {
    return heights.to > base && heights.from < top_near(place);
  }

  /// Returns whether `place` is inside the footprint. A 1 mm margin closes the seam between
  /// adjacent solids.
  [[nodiscard]] bool covers(Vec2 place) const;

  /// Returns the fraction of the segment at which it enters the solid, or 1 if it misses.
  [[nodiscard]] float entry_fraction(Point3 from, Point3 to) const;
};

Box footprint_of(const LevelStructure& structure);
Solid solid_of(const LevelStructure& structure);

}  // namespace lockstep
