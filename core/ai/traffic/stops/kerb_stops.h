#pragma once

#include "core/ai/traffic/context.h"

namespace lockstep::traffic {

/// What a new vehicle of that class starts with; nothing for one that makes no stops.
std::optional<StopSchedule> first_schedule(VehicleClass type, const StopTuning& tuning,
                                           Random& random);

/// Chooses the next stop, eases toward the kerb and back, and counts the time stood. Returns
/// whether the vehicle stands at its stop.
bool update_stops(Driver& self, const Car& car, const TrafficContext& context);

/// m from the front to the stop that the driver has chosen, if there is one and it may get there.
std::optional<float> distance_to_stop(const Driver& self, const Car& car, const Tracks& tracks);

}  // namespace lockstep::traffic
