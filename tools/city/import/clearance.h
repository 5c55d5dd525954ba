#pragma once

// Cuts building footprints back from the roads.

#include <vector>

#include "core/world/level/level.h"
#include "tools/city/import/footprints.h"
#include "tools/city/import/paving.h"

namespace lockstep::osm {

/// Returns the footprints as buildings, cut back to 1 m from the paving. A level's building has a
/// single outline, so a footprint that is cut in two or has a courtyard becomes several buildings.
std::vector<LevelBuilding> buildings_clear_of(const std::vector<Paving>& paving,
                                              const std::vector<Footprint>& footprints,
                                              ImportReport& report);

}  // namespace lockstep::osm
