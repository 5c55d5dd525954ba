#pragma once

#include "core/ai/traffic/surroundings.h"

namespace lockstep {

/// What a new vehicle of that class starts with; nothing for one that makes no stops.
std::optional<Schedule> first_schedule(VehicleClass type, const StopTuning& tuning, Random& random);

/// Chooses the next stop, eases toward the kerb and back, and counts the time stood. Returns
/// whether the vehicle stands at its stop.
bool keep_schedule(Driver& self, const Car& car, const Surroundings& around);

/// m from the front to the stop that the driver has chosen, if there is one and it may get there.
std::optional<float> distance_to_stop(const Driver& self, const Car& car, const Tracks& tracks);

}  // namespace lockstep
