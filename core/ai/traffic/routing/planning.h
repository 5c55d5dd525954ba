#pragma once

// Plans a driver's route for whatever it is out to do.

#include "core/ai/traffic/context.h"

namespace lockstep::traffic {

/// Extends a driver's route as far as it needs to know it: toward the next stop of its line, or
/// else as it likes. It takes the turn `avoided` only if there is no other.
void plan_ahead(Driver& self, const Car& car, const TrafficContext& context,
                std::optional<TrackId> avoided = {});

/// Keeps a driver's route long enough. Call it in each round, before anybody looks at where others
/// are going.
void update_route(Driver& self, const Car& car, const TrafficContext& context,
                  std::span<const Driver> drivers);

/// Returns the lanes abreast of the car's from which it can go where it wants at the next junction:
/// bit `n` for the lane `n` from the kerb. The car must be on the first leg of its route.
std::uint32_t lanes_for_next_turn(Driver& self, const Car& car, const TrafficContext& context);

}  // namespace lockstep::traffic
