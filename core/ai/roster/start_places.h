#pragma once

// Finds places for players when a command gives no coordinates.

#include <optional>
#include <string_view>

#include "core/sim/sim.h"

namespace lockstep::roster {

/// Returns the free place on a lane nearest the middle of the level, or the origin if it has no
/// roads.
Placement starting_lane(const Sim& sim, VehicleClass type, const CommandQueue& queued);

/// Returns the place halfway along the first road of that name, in the kerb lane.
std::optional<Placement> middle_of_road(const World& world, std::string_view name);

}  // namespace lockstep::roster
