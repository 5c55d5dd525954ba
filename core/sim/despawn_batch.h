#pragma once

#include <set>

#include "core/sim/sim.h"

namespace lockstep {

/// Takes a run of entities out of the world with one pass over its lists, so that clearing a level
/// does not cost the square of its population.
class DespawnBatch {
 public:
  explicit DespawnBatch(Sim& sim) : sim_(sim) {}

  /// Reports the entity as gone. A vehicle takes its occupants with it.
  Refusal add(EntityId id);

  /// Erases what has been added. Call it before anything else looks at the state.
  void finish();

 private:
  Sim& sim_;
  std::set<EntityId> gone_;
};

}  // namespace lockstep
