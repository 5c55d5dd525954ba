#pragma once

// What restored state must meet before anything steps it. The bounds are far wider than any run
// needs: they keep out what would crash or hang, not what is unlikely. Each throws an `Error`.

#include "core/sim/sim.h"

namespace lockstep {

/// Ids, places and motions. It needs no index, and the indexes need it.
void validate_bodies(const SimState& state);

/// Characters against the vehicles that they sit in or board.
void validate_seats(const Sim& sim);

}  // namespace lockstep
