#pragma once

// Builds the lane graph from a road plan.

#include "core/world/roads/road_plan.h"
#include "core/world/roads/track.h"

namespace lockstep {

/// Builds the lanes of every road and the turns of every junction.
Tracks build_tracks(const RoadPlan& plan, const RoadTuning& tuning);

}  // namespace lockstep
