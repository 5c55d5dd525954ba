#pragma once

#include "core/ai/police/precinct.h"

namespace lockstep {

/// Adds the Heat of what the players did in the last step, where somebody saw or heard it.
void count_crimes(const Precinct& precinct);

}  // namespace lockstep
