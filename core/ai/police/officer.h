#pragma once

#include "core/ai/police/precinct.h"

namespace lockstep {

/// One tick of an officer's mind: a chaser's, with the radio and the duties on top. `body` is up or
/// tumbling, and not indoors.
Input think(Officer& self, const Character& body, const Precinct& precinct);

}  // namespace lockstep
