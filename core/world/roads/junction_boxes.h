#pragma once

#include "core/world/roads/road_plan.h"

namespace lockstep {

/// Decides how far each junction's box reaches along its roads, and joins the boxes that would
/// leave no room between them. Fills in the plan's junctions and its roads' trims.
void build_junction_boxes(RoadPlan& plan, const RoadTuning& tuning);

}  // namespace lockstep
