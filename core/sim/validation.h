#pragma once

// Validates state restored from a snapshot before it is stepped. The bounds are far wider than any
// run needs: they reject what would crash or hang, not what is unlikely. Each check throws `Error`.

#include "core/sim/sim.h"

namespace lockstep {

/// Checks ids, positions and velocities. It needs no index, and must pass before the indexes are
/// built.
void validate_bodies(const SimState& state);

/// Checks that characters are consistent with the vehicles that they sit in or board.
void validate_seats(const Sim& sim);

}  // namespace lockstep
