#pragma once

// The brain of a police officer.

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Runs one tick of an officer's brain: a chaser's, with shared sightings and police duties added.
/// `body` is upright or tumbling, and not indoors.
Input think(Officer& self, const Character& body, const PoliceContext& context);

}  // namespace lockstep::police
