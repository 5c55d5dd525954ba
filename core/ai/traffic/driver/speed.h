#pragma once

// How a driver plans its speed.

#include "core/ai/traffic/junctions/right_of_way.h"
#include "core/ai/traffic/junctions/yielding.h"
#include "core/ai/traffic/perception/leader.h"

namespace lockstep::traffic {

/// What a driver has found ahead of it.
struct Lookahead {
  HoldReason hold = HoldReason::none;
  std::optional<Leader> leader;
  std::optional<Leader> person;
  std::optional<EntityId> at_bumper;   ///< probed only where the route does not tell
  std::optional<Leader> being_passed;  ///< what the leader is overtaking
  Yielding yielding;

  /// Returns the nearer of the leader and the person.
  [[nodiscard]] const std::optional<Leader>& in_front() const {
    return person && (!leader || person->gap < leader->gap) ? person : leader;
  }
};

/// Makes a new plan, as yet without its steering, that keeps to what the open road, the bends,
/// whatever is in front, the stop line and a kerb stop allow. Returns the mode that names the
/// strictest of those.
DriverMode plan_speed(Driver& self, const Car& car, const Lookahead& lookahead,
                      const TrafficContext& context);

}  // namespace lockstep::traffic
