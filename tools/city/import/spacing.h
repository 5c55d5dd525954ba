#pragma once

// Separates parallel roads that are mapped too close together.

#include "tools/city/import/heights.h"
#include "tools/city/import/network.h"

namespace lockstep::osm {

/// Moves apart carriageways that are mapped closer together than their lanes allow, and removes
/// lanes where that is not enough.
void separate_carriageways(Links& links, const Heights& heights, Repaired& repaired);

}  // namespace lockstep::osm
