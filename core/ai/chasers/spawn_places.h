#pragma once

// Finds where to spawn a chaser behind its target, when the command gives no place.

#include <optional>

#include "core/sim/sim.h"

namespace lockstep::chasers {

/// Returns a place on open ground `behind` metres from the target, facing it.
std::optional<Placement> spawn_place_on_foot(const Sim& sim, const Pose& target, float behind);

/// Returns a place `behind` metres back along the target's road, in a lane that runs toward it. Off
/// the roads, it returns one on open ground.
std::optional<Placement> spawn_place_for_car(const Sim& sim, const Pose& target, float behind,
                                             VehicleClass type, const CommandQueue& queued);

}  // namespace lockstep::chasers
