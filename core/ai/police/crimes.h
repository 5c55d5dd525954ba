#pragma once

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Adds the Heat of what the players did in the last step, where somebody saw or heard it.
void count_crimes(const PoliceContext& context);

}  // namespace lockstep::police
