#pragma once

// How a scripted player gets through the places of a route.

#include "core/base/polyline.h"
#include "core/city/setup.h"
#include "core/sim/sim.h"

namespace lockstep {

struct RouteProgress {
  std::optional<Polyline> line;  ///< at the wheel
  float along = 0.0F;            ///< m of it behind the car
  std::size_t reached = 0;       ///< places, on foot
};

Input drive_route(const roster::ScriptStep& step, RouteProgress& progress, const Vehicle& car,
                  const Sim& sim);

/// In straight lines.
Input walk_route(const roster::ScriptStep& step, RouteProgress& progress, const Character& body,
                 const Sim& sim);

}  // namespace lockstep
