#pragma once

// The limit on spawning in one place. Each body is tested against all that are near it, so a tick
// would otherwise cost the square of the number in a pile.

#include <string>

#include "core/sim/sim.h"

namespace lockstep {

/// Returns whether the square around a spawn already holds all that it may. The simulation refuses
/// such a spawn as `out_of_range`.
bool is_too_crowded(const Sim& sim, const SpawnCharacter& command);
bool is_too_crowded(const Sim& sim, const SpawnVehicle& command);

/// Returns the limit in words if it is what stops one of `commands`, and otherwise nothing.
std::optional<std::string> explain_crowding(const Sim& sim, std::span<const SimCommand> commands);

}  // namespace lockstep
