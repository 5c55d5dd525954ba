#pragma once

// The geometry of the curves that connect lanes through a junction.

#include <vector>

#include "core/base/polyline.h"

namespace lockstep {

/// Returns a curve from the end of one lane to the start of another: round the corner where their
/// lines cross, or an S-curve where they do not.
std::vector<Vec2> turn_curve(const LinePoint& from, const LinePoint& to);

/// Returns the loop at a dead end: out to the side, round a circle of at least `radius`, and back
/// in.
std::vector<Vec2> turning_loop(const LinePoint& from, const LinePoint& to, float radius);

}  // namespace lockstep
