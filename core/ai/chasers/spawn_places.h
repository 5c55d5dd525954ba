#pragma once

// Where a chaser appears when it is sent after somebody without a place.

#include <optional>

#include "core/sim/sim.h"

namespace lockstep::chasers {

/// On open ground about that far behind, facing them.
std::optional<Placement> spawn_place_on_foot(const Sim& sim, const Pose& target, float behind);

/// That far back along their road, in a lane that runs toward them; off the roads, on open ground.
std::optional<Placement> spawn_place_for_car(const Sim& sim, const Pose& target, float behind,
                                             VehicleClass type, const CommandQueue& queued);

}  // namespace lockstep::chasers
