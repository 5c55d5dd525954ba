#pragma once

// People on ladders and in lifts.

#include "core/sim/sim.h"

namespace lockstep {

/// Returns the climb that a person at `feet` would take up or down: the one whose landing is
/// nearest, within a hand's reach. Returns null if there is none.
const Climb* climb_in_reach(const Sim& sim, Point3 feet, bool upward);

/// Starts a climb if the action asks for one and the body can take it.
void handle_climb_action(const Sim& sim, Character& body, Action action);

/// Moves a body along its transit for one tick. Returns false if it has fallen off instead.
bool continue_climb(const Sim& sim, Character& body);

}  // namespace lockstep
