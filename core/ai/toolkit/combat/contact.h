#pragma once

// Keeps a character that closes in on somebody from shoving them.

#include "core/sim/sim.h"

namespace lockstep {

/// Returns `input` without that part of its stick which would carry the body into a standing
/// character, so it brakes in time, stops a hand's width away, and may still slide past. `body`
/// must be on foot.
Input without_shoving(Input input, const Sim& sim, const Character& body);

}  // namespace lockstep
