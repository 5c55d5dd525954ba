#pragma once

#include <vector>

#include "core/base/polyline.h"

namespace lockstep {

/// The way from the end of one lane to the start of another: a curve through where their lines
/// cross, or an S where they do not.
std::vector<Vec2> turn_curve(const LinePoint& from, const LinePoint& to);

/// The way round a dead end: out to the side, round a circle of at least `radius`, and back in.
std::vector<Vec2> turning_loop(const LinePoint& from, const LinePoint& to, float radius);

}  // namespace lockstep
