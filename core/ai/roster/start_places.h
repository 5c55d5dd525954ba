#pragma once

// Where players are put when nobody names a place.

#include <optional>
#include <string_view>

#include "core/sim/sim.h"

namespace lockstep::roster {

/// The free place on a lane nearest the middle of the level; the origin when it has no roads.
Placement starting_lane(const Sim& sim, VehicleClass type, const CommandQueue& queued);

/// Halfway along the first road of that name, in the lane by the kerb.
std::optional<Placement> middle_of_road(const World& world, std::string_view name);

}  // namespace lockstep::roster
