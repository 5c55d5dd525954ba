#pragma once

#include "core/base/vec2x4.h"

namespace lockstep {

/// Pure pursuit: returns the curvature (1/m, positive to the right) of the arc that leaves `axle`
/// along `forward` and passes through `target`. A target behind is treated as if it were directly
/// to the side.
template <class Vec>
auto pursuit_curvature(Vec axle, Vec forward, Vec target) {
  const Vec to_target = target - axle;
  const auto reach_squared = max(length_squared(to_target), 0.01F);
  const auto aside = cross(forward, to_target);
  if (const auto behind = dot(forward, to_target) < 0.0F; in_any_lane(behind)) [[unlikely]] {
    return select(behind, 2.0F * sign(aside) / sqrt(reach_squared), 2.0F * aside / reach_squared);
  }
  return 2.0F * aside / reach_squared;
}

}  // namespace lockstep
