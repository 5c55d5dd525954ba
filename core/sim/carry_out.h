#pragma once

#include "core/sim/sim.h"

namespace lockstep {

/// Checks each command in turn and carries it out, or answers with a `refused` event.
void carry_out(Sim& sim, std::span<const SimCommand> commands);

}  // namespace lockstep
