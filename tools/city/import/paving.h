#pragma once

#include <vector>

#include "core/world/level/level.h"
#include "tools/city/import/line.h"

namespace lockstep::osm {

/// Ground that cars drive over: a line and all within `half_width` of it.
struct Paving {
  Line line;
  float half_width = 0.0F;  ///< m
};

/// The lanes and turns that the game lays on a level's roads, except where they are underground.
std::vector<Paving> paving_of(const Level& level);

}  // namespace lockstep::osm
