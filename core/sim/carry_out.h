#pragma once

#include "core/sim/sim.h"

namespace lockstep {

/// Checks a command and carries it out, or answers with a `refused` event.
void carry_out(Sim& sim, const SimCommand& command);

}  // namespace lockstep
