#pragma once

// The state machine of a fighter.

#include "core/ai/alife/context.h"

namespace lockstep::alife {

/// Runs one tick of an upright fighter's brain, and returns its input.
Input think(const FighterContext& context);

/// Changes state, and reports a `state` event. A name that is not in the fighter's state set is
/// ignored.
void enter_state(const FighterContext& context, const Name& state);

}  // namespace lockstep::alife
