#pragma once

// Sizes the junction boxes: the areas where lanes end and turns connect them.

#include "core/world/roads/road_plan.h"

namespace lockstep {

/// Decides how far each box extends along its roads, and merges boxes that would leave no room
/// between them. Fills in the plan's junctions and its roads' trims.
void build_junction_boxes(RoadPlan& plan, const RoadTuning& tuning);

}  // namespace lockstep
