#pragma once

// Checks that vehicles physically fit every lane and turn, and closes or adjusts those where they
// do not.

#include <vector>

#include "core/world/collision/walls.h"
#include "core/world/roads/alike_junctions.h"
#include "core/world/roads/sweep.h"

namespace lockstep {

/// Makes any level safe to drive, however it was drawn. Afterwards a vehicle that stays within an
/// open lane's stretch touches nothing, whatever the others do:
///
/// - a track is closed to a size of vehicle that cannot follow it, or would touch a building or
///   the middle of another lane on the way, or could not drive on indefinitely from there;
/// - stop lines are set back, and lanes begin later, where a turn sweeps over a lane's end,
///   except for a bus on a wide turn (see `Track::wide`).
///
/// Returns the sweeps of the open turns, cut to the stretch that their vehicles must claim.
std::vector<Sweep> enforce_clearance(Tracks& tracks, const Walls& walls,
                                     const AlikeJunctions& alike, const RoadTuning& tuning);

}  // namespace lockstep
