#pragma once

#include "core/ai/alife/mind.h"

namespace lockstep {

/// One tick of a fighter that is up.
Input think(const Mind& mind);

/// Leaves its state for another, and reports that. A name that its set lacks changes nothing.
void enter_state(const Mind& mind, const Name& state);

}  // namespace lockstep
