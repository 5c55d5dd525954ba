#pragma once

// A driver's speed control.

#include "core/ai/traffic/junctions/right_of_way.h"
#include "core/ai/traffic/junctions/yielding.h"
#include "core/ai/traffic/perception/leader.h"

namespace lockstep::traffic {

/// What a driver has found ahead of it this tick.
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

struct SpeedRequest {
  float accel = 0.0F;  ///< m/s²
  DriverMode mode = DriverMode::drive;
  AccelLimit limit{};
};

/// Returns the lowest acceleration that the open road, the bends, whatever is in front, the stop
/// line and a kerb stop allow, with the mode that names the reason.
SpeedRequest choose_accel(const Driver& self, const Car& car, const Lookahead& lookahead,
                          const TrafficContext& context);

/// Returns the next acceleration command: toward `wished`, within the braking and jerk limits. A
/// car that is `manoeuvring` among obstacles has no time to be gentle.
float limit_command(float command, float wished, bool manoeuvring, const DriverTuning& drive);

}  // namespace lockstep::traffic
