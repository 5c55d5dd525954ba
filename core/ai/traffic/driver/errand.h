#pragma once

#include "core/ai/traffic/context.h"
#include "core/base/astar.h"

namespace lockstep::traffic {

/// Before a driver with an errand thinks: ticks off the places that it has passed, plans its route
/// on through the next ones, and measures the room to where it must stand.
void update_errand(Driver& self, const Car& car, const TrafficContext& context,
                   std::span<const Driver> drivers, AStar& astar);

}  // namespace lockstep::traffic
