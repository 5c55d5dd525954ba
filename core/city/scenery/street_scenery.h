#pragma once

#include "core/contract/scenery.h"
#include "core/world/pavements/pavement_tuning.h"
#include "core/world/world.h"

namespace lockstep {

/// Adds the scenery beside the roads: crossings, doors, spots, zones and patches of ground.
void add_street_scenery(Scenery& scenery, const World& world, const PavementTuning& tuning);

}  // namespace lockstep
