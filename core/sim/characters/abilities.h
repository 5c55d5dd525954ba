#pragma once

#include "core/sim/sim.h"

namespace lockstep {

/// Begins, carries on and ends the abilities of those on foot, before they walk. Whoever winds one
/// up stands still, so its stick is taken out of `inputs`.
void step_abilities(Sim& sim, std::span<Input> inputs);

}  // namespace lockstep
