#pragma once

#include "core/sim/sim.h"

namespace lockstep {

/// Checks each command in turn and carries it out, or answers with a `refused` event.
void execute(Sim& sim, std::span<const SimCommand> commands);

}  // namespace lockstep
