#pragma once

// Finds where to spawn a police car.

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Returns a place at a police spawn point, or else in a police spawn area, or else on the roads
/// around the player.
std::optional<Placement> find_unit_spawn(const Suspect& suspect, const PoliceContext& context);

/// Returns whether a police car fits there, off the strips, outside the safe zones and in nobody's
/// way.
bool can_put_car(const Placement& place, const PoliceContext& context);

}  // namespace lockstep::police
