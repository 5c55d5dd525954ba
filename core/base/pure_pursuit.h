#pragma once

#include "core/base/scalar.h"
#include "core/base/vec2.h"

namespace lockstep {

/// Pure pursuit: returns the curvature (1/m, positive to the right) of the arc that leaves `axle`
/// along `forward` and passes through `target`. A target behind is treated as if it were directly
/// to the side.
inline float pursuit_curvature(Vec2 axle, Vec2 forward, Vec2 target) {
  const Vec2 to_target = target - axle;
  const float reach_squared = max(length_squared(to_target), 0.01F);
  const float aside = cross(forward, to_target);
  if (dot(forward, to_target) < 0.0F) {
    return 2.0F * sign(aside) / std::sqrt(reach_squared);
  }
  return 2.0F * aside / reach_squared;
}

}  // namespace lockstep
