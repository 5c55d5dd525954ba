#pragma once

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Lays nail strips ahead of players at three stars, reels them in, and takes their units away.
void update_spike_strips(const PoliceContext& context);

}  // namespace lockstep::police
