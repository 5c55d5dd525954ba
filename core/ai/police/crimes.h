#pragma once

// Detects crimes.

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Adds Heat for the players' witnessed crimes in the last step.
void count_crimes(const PoliceContext& context);

}  // namespace lockstep::police
