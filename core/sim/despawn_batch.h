#pragma once

#include <set>

#include "core/sim/sim.h"

namespace lockstep {

/// Removes a run of entities with one pass over the state's lists, so that clearing a level takes
/// linear time.
class DespawnBatch {
 public:
  explicit DespawnBatch(Sim& sim) : sim_(sim) {}

  /// Marks an entity for removal and emits its event. A vehicle's occupants are removed with it.
  Refusal add(EntityId id);

  /// Erases the marked entities. Call it before anything else reads the state.
  void finish();

 private:
  Sim& sim_;
  std::set<EntityId> gone_;
};

}  // namespace lockstep
