#pragma once

#include "core/ai/police/precinct.h"

namespace lockstep {

/// Keeps as many units after each player as its stars call for, in the right tune. The others give
/// up, and go.
void dispatch(const Precinct& precinct);

/// Takes a police car away, unless somebody else has it now.
void take_back(EntityId car, const Precinct& precinct);

}  // namespace lockstep
