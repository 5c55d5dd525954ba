#pragma once

// Roadblocks: police cars parked across the road ahead of a player, with an officer behind each.

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Sets up a roadblock for each player that is due one. Its cars are units, and end as units do.
void update_roadblocks(const PoliceContext& context);

/// Returns whether a stretch of road cannot be closed now: it is in a safe zone, is closed already,
/// or has a police car on it or coming too fast to stop.
bool is_road_taken(const Disc& stretch, const PoliceContext& context);

}  // namespace lockstep::police
