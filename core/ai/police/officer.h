#pragma once

#include "core/ai/police/context.h"

namespace lockstep::police {

/// One tick of an officer's mind: a chaser's, with the radio and the duties on top. `body` is up or
/// tumbling, and not indoors.
Input think(Officer& self, const Character& body, const PoliceContext& context);

}  // namespace lockstep::police
