#pragma once

#include "core/world/road_plan.h"
#include "core/world/track.h"

namespace lockstep {

/// The lanes of every road and the turns of every junction.
Tracks lay_tracks(const RoadPlan& plan, const RoadTuning& tuning);

}  // namespace lockstep
