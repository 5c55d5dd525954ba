#pragma once

// Areas that an NPC stays out of.

#include <algorithm>
#include <span>

#include "core/base/disc.h"

namespace lockstep {

/// Returns whether `place` is in one of `areas`, or within `margin` metres of it.
inline bool is_in_any(std::span<const Disc> areas, Vec2 place, float margin = 0.0F) {
  return std::ranges::any_of(
      areas, [&](const Disc& area) { return within(place, area.centre, area.radius + margin); });
}

/// Returns whether the segment from `from` to `to` enters one of `areas`.
inline bool crosses_any(std::span<const Disc> areas, Vec2 from, Vec2 to) {
  const Box line = box_along(from, to, 0.0F);
  return std::ranges::any_of(areas, [&](const Disc& area) {
    return within(closest_point(line, area.centre), area.centre, area.radius);
  });
}

/// Returns `goal` if it is clear of `areas`. Otherwise returns the point, `margin` metres outside
/// them, at which the straight way from `from` to it is cut off.
inline Vec2 short_of(std::span<const Disc> areas, Vec2 from, Vec2 goal, float margin) {
  // Areas may overlap, so a goal that left one can have entered an earlier one.
  for (std::size_t pass = 0; pass < areas.size() && is_in_any(areas, goal); ++pass) {
    for (const Disc& area : areas) {
      if (within(goal, area.centre, area.radius)) {
        const Vec2 back = normalized(from - goal);
        goal += back * clip(Disc{area.centre, area.radius + margin}, goal, back).to;
      }
    }
  }
  return goal;
}

}  // namespace lockstep
