#pragma once

#include "core/ai/traffic/driver/speed.h"

namespace lockstep::traffic {

/// Keeps the driver's account of trouble and picks the remedy: the lane beside,
/// backing off, creeping through, or in the end giving up as stuck.
void update_recovery(Driver& self, const Car& car, const Lookahead& lookahead,
                     const TrafficContext& context);

}  // namespace lockstep::traffic
