#pragma once

// An editable list of points, for centre lines and outlines. `Polyline` is its measured, immutable
// counterpart.

#include <vector>

#include "core/base/polyline.h"

namespace lockstep::osm {

using Line = std::vector<Vec2>;

float length_of(const Line& line);
Bounds bounds_of(const Line& line);

/// Returns the index of the point `along` metres along the line, inserting one unless a point is
/// within 0.5 m.
std::size_t insert_point(Line& line, float along);

/// Douglas-Peucker simplification: no removed point is farther than `tolerance` from the result.
Line simplified(const Line& line, float tolerance);

}  // namespace lockstep::osm
