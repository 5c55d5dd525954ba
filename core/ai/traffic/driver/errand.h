#pragma once

// Routes a driver that has an errand.

#include "core/ai/traffic/context.h"
#include "core/base/astar.h"

namespace lockstep::traffic {

/// Counts the places passed, plans the route through the next ones, and measures the distance to
/// where the car must stop. Call it before the driver thinks.
void update_errand(Driver& self, const Car& car, const TrafficContext& context,
                   std::span<const Driver> drivers, AStar& astar);

}  // namespace lockstep::traffic
