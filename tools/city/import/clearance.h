#pragma once

#include <vector>

#include "core/world/level/level.h"
#include "tools/city/import/footprints.h"
#include "tools/city/import/paving.h"

namespace lockstep::osm {

/// The footprints, cut back to a metre from the paving. A level's building has one outline, so a
/// footprint that is cut through, or that has a courtyard, becomes several.
std::vector<LevelBuilding> buildings_clear_of(const std::vector<Paving>& paving,
                                              const std::vector<Footprint>& footprints,
                                              Report& report);

}  // namespace lockstep::osm
