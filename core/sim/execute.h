#pragma once

// Validates and executes `SimCommand`s.

#include "core/sim/sim.h"

namespace lockstep {

/// Executes the commands in order. An invalid one emits a `refused` event instead.
void execute(Sim& sim, std::span<const SimCommand> commands);

}  // namespace lockstep
