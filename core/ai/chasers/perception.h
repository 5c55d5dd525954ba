#pragma once

// A chaser's senses and memory.

#include "core/ai/chasers/chaser.h"

namespace lockstep::chasers {

/// Looks and listens, and brings the chaser's memory up to date.
Perception perceive(Chaser& self, const ChaserContext& context);

}  // namespace lockstep::chasers
