#pragma once

// Where a police car comes out.

#include "core/ai/police/context.h"

namespace lockstep::police {

/// At a spawn point of the police, else in one of their areas, else on the roads around.
std::optional<Placement> find_unit_spawn(const Suspect& suspect, const PoliceContext& context);

}  // namespace lockstep::police
