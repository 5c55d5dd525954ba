#pragma once

// What a chaser does on foot.

#include "core/ai/chasers/chaser.h"

namespace lockstep::chasers {

/// Returns the movement and the facing for the current mode.
Input act_on_foot(Chaser& self, const ChaserContext& context, const Perception& perception);

}  // namespace lockstep::chasers
