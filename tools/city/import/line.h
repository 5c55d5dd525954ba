#pragma once

// A centre line that the importer can still bend and cut. `Polyline` measures one.

#include <vector>

#include "core/base/polyline.h"

namespace lockstep::osm {

using Line = std::vector<Vec2>;

float length_of(const Line& line);
Bounds bounds_of(const Line& line);

/// Makes sure of a point `along` the line, or within half a metre of there, and returns its index.
std::size_t insert_point(Line& line, float along);

/// Douglas and Peucker's simplification: no point that is left out lay farther than `tolerance`.
Line simplified(const Line& line, float tolerance);

}  // namespace lockstep::osm
