#pragma once

#include "core/ai/police/precinct.h"

namespace lockstep {

/// Lays nail strips ahead of players at three stars, reels them in, and takes their units away.
void run_strips(const Precinct& precinct);

}  // namespace lockstep
