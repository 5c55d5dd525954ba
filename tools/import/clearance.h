#pragma once

#include <vector>

#include "core/world/level.h"
#include "tools/import/footprints.h"

namespace lockstep::osm {

/// Ground that cars drive over: a line and all within `half_width` of it.
struct Paving {
  Line line;
  float half_width = 0.0F;  ///< m
};

/// The footprints, cut back to a metre from the paving. A level's building has one outline, so a
/// footprint that is cut through, or that has a courtyard, becomes several.
std::vector<LevelBuilding> buildings_clear_of(const std::vector<Paving>& paving,
                                              const std::vector<Footprint>& footprints,
                                              Report& report);

}  // namespace lockstep::osm
