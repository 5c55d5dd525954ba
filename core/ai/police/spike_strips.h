#pragma once

// The spike strips of the police.

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Lays strips ahead of players at three stars, reels them in, and despawns their units.
void update_spike_strips(const PoliceContext& context);

}  // namespace lockstep::police
