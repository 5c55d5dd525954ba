#pragma once

// Where a police car comes out.

#include "core/ai/police/precinct.h"

namespace lockstep {

/// At a spawn point of the police, else in one of their areas, else on the roads around.
std::optional<Placement> place_for_a_unit(const Suspect& suspect, const Precinct& precinct);

}  // namespace lockstep
