#pragma once

// A centre line that the importer can still bend and cut.

#include <vector>

#include "core/base/vec2.h"

namespace lockstep::osm {

using Line = std::vector<Vec2>;

/// A place on a line.
struct Station {
  Vec2 at;
  Vec2 direction;
  float along = 0.0F;  ///< m from the line's start
};

float length_of(const Line& line);

/// `along` is held between the line's ends.
Station station_at(const Line& line, float along);
Station nearest_station(const Line& line, Vec2 place);

/// Makes sure of a point `along` the line, or within half a metre of there, and returns its index.
std::size_t insert_point(Line& line, float along);

/// Douglas and Peucker's simplification: no point that is left out lay farther than `tolerance`.
Line simplified(const Line& line, float tolerance);

}  // namespace lockstep::osm
