#pragma once

#include "core/ai/police/context.h"

namespace lockstep::police {

/// Keeps as many units after each player as its stars call for, in the right tune. The others give
/// up, and go.
void dispatch(const PoliceContext& context);

/// Takes a police car away, unless somebody else has it now.
void despawn_car(EntityId car, const PoliceContext& context);

}  // namespace lockstep::police
