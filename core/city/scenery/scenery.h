#pragma once

// Builds the shapes with which the viewer draws a level.

#include "core/contract/scenery.h"
#include "core/world/pavements/pavement_tuning.h"
#include "core/world/world.h"

namespace lockstep {

Scenery scenery_of(const World& world, const PavementTuning& pavements);

}  // namespace lockstep
