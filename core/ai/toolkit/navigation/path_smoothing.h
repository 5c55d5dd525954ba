#pragma once

// Rounds the corners of a planned path.

#include <span>
#include <vector>

#include "core/ai/toolkit/navigation/nav_context.h"

namespace lockstep {

/// Returns `path` with its first legs smoothed: an arc that turns a moving body onto it, then a
/// Catmull-Rom spline through its waypoints. A leg stays straight if its curve would leave flat,
/// free ground or enter one of `shunned`.
std::vector<Point3> smooth_path(const CharacterMotion& start, std::span<const Point3> path,
                                std::span<const Disc> shunned, const NavContext& nav);

}  // namespace lockstep
