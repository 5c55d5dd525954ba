#pragma once

// How a chaser aims and fires.

#include "core/ai/chasers/chaser.h"

namespace lockstep::chasers {

/// Returns whether a chaser that fires has no rounds left, and so fights with its fists.
bool is_out_of_ammo(const Chaser& self, const ChaserContext& context);

/// Adds the weapon slot to `input`, and in a chase the aim and the trigger.
void use_weapon(Input& input, const Chaser& self, const ChaserContext& context,
                const Perception& perception);

}  // namespace lockstep::chasers
