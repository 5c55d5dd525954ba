#pragma once

#include <span>
#include <vector>

#include "core/ai/toolkit/navigation/nav_context.h"

namespace lockstep {

/// The first stretch of a planned path, rounded: an arc that turns a moving body onto it, then a
/// Catmull-Rom spline through its waypoints. A curve that would leave the grid's flat, free ground
/// or enter one of `shunned` stays straight.
std::vector<Point3> smooth_path(const CharacterMotion& start, std::span<const Point3> path,
                                std::span<const Disc> shunned, const NavContext& nav);

}  // namespace lockstep
