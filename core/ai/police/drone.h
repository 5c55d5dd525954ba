#pragma once

// The drone, which keeps a player with five stars in sight.

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Sends, flies and calls off the drones.
void update_drones(const PoliceContext& context);

/// Returns whether the player's drone sees it.
bool is_seen_by_drone(const Suspect& suspect, const PoliceContext& context);

}  // namespace lockstep::police
