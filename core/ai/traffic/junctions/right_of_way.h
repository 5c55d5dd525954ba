#pragma once

// Decides when a driver may enter a junction.

#include "core/ai/traffic/context.h"

namespace lockstep::traffic {

/// Releases the claims that the driver can no longer use. Then, if it has reached the stop line and
/// has no kerb stop to make first, requests the next passage. Unless the result is `none`, the
/// driver must stop at the line of `route.cleared`.
HoldReason update_right_of_way(Driver& self, Car& car, const TrafficContext& context);

}  // namespace lockstep::traffic
