#pragma once

#include "core/ai/toolkit/navigation/movement_tuning.h"
#include "core/ai/toolkit/navigation/planner.h"
#include "core/sim/sim.h"

namespace lockstep {

/// What the walking and driving functions need: the simulation, the shared planner and their
/// tuning.
struct NavContext {
  const Sim& sim;
  Planner& planner;
  const MovementTuning& tuning;
};

/// The replanning period is multiplied by this after a failed search, because such a search spends
/// its whole budget.
inline constexpr Tick unreachable_repath_factor = 4;

/// Returns the tick of a body's next plan. Bodies are staggered by id.
constexpr Tick next_plan_at(Tick now, EntityId body, Tick period) {
  return period == 0 ? now : now + period - (now + index_of(body)) % period;
}

}  // namespace lockstep
