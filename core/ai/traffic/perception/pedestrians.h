#pragma once

// How a driver sees people and dogs on foot, standing or lying.

#include "core/ai/traffic/perception/leader.h"

namespace lockstep::traffic {

/// Returns the first body that the car would meet on its route, where it is now or where it is
/// walking to.
std::optional<Leader> find_person(const Driver& self, const Car& car,
                                  const TrafficContext& context);

}  // namespace lockstep::traffic
