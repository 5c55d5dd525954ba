#pragma once

// Computes the ground that vehicles will cover, from which buildings are cut back.

#include <vector>

#include "core/world/level/level.h"
#include "tools/city/import/line.h"

namespace lockstep::osm {

/// A strip of ground that cars drive over: everything within `half_width` of a line.
struct Paving {
  Line line;
  float half_width = 0.0F;  ///< m
};

/// Returns the lanes and turns that the game builds for a level's roads, except where they are
/// underground.
std::vector<Paving> paving_of(const Level& level);

}  // namespace lockstep::osm
