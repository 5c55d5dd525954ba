#pragma once

// A character's inventory, and its close-range actions on other characters.

#include "core/sim/sim.h"

namespace lockstep {

/// Adds a weapon's rounds to its slot, up to a full stack. Returns false if no slot is free.
bool add_to_inventory(const Sim& sim, Character& body, ItemStack stack);

/// Searches, wakes or knocks out the nearest valid target, if `action` asks for it.
void handle_interaction(Sim& sim, Character& body, Action action);

/// Returns the nearest valid target of `action`, or none. `body` must be on foot.
EntityId find_interaction_target(const Sim& sim, const Character& body, Action action);

}  // namespace lockstep
