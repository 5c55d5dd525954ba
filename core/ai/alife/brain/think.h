#pragma once

#include "core/ai/alife/context.h"

namespace lockstep::alife {

/// One tick of a fighter that is up.
Input think(const FighterContext& context);

/// Leaves its state for another, and reports that. A name that its set lacks changes nothing.
void enter_state(const FighterContext& context, const Name& state);

}  // namespace lockstep::alife
