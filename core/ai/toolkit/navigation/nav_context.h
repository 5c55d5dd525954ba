#pragma once

#include "core/ai/toolkit/navigation/movement_tuning.h"
#include "core/ai/toolkit/navigation/planner.h"
#include "core/sim/sim.h"

namespace lockstep {

/// All that a walker or a driver needs to find its way.
struct NavContext {
  const Sim& sim;
  Planner& planner;
  const MovementTuning& tuning;
};

/// A search that finds no way spends its whole budget, so it is repeated this many times less
/// often.
inline constexpr Tick unreachable_repath_factor = 4;

/// When the plan after one made now is due. Bodies take turns by their ids.
constexpr Tick next_plan_at(Tick now, EntityId body, Tick period) {
  return period == 0 ? now : now + period - (now + index_of(body)) % period;
}

}  // namespace lockstep
