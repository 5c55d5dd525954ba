#pragma once

// What a character does with its hands and its pockets.

#include "core/sim/sim.h"

namespace lockstep {

/// Adds a weapon's rounds to its slot, up to a full stack. Returns false when no slot is left.
bool add_to_inventory(const Sim& sim, Character& body, ItemStack stack);

/// Searches, wakes or knocks out the nearest that it can be done to, if that is the action.
void handle_interaction(Sim& sim, Character& body, Action action);

/// The nearest that a body on foot can do `action` to, or none.
EntityId find_interaction_target(const Sim& sim, const Character& body, Action action);

}  // namespace lockstep
