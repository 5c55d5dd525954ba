#pragma once

// Drives or walks a scripted player along a route.

#include "core/base/polyline.h"
#include "core/city/setup.h"
#include "core/sim/sim.h"

namespace lockstep {

struct RouteProgress {
  std::optional<Polyline> line;  ///< when driving
  float along = 0.0F;            ///< m of `line` already driven
  std::size_t reached = 0;       ///< points reached, when walking
};

Input drive_route(const roster::ScriptStep& step, RouteProgress& progress, const Vehicle& car,
                  const Sim& sim);

/// Walks from point to point in straight lines.
Input walk_route(const roster::ScriptStep& step, RouteProgress& progress, const Character& body,
                 const Sim& sim);

}  // namespace lockstep
