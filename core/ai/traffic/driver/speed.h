#pragma once

#include "core/ai/traffic/junctions/right_of_way.h"
#include "core/ai/traffic/perception/leader.h"

namespace lockstep::traffic {

/// What a driver has found ahead of it this tick.
struct Lookahead {
  HoldReason hold = HoldReason::none;
  std::optional<Leader> leader;
  std::optional<Leader> person;
  std::optional<EntityId> at_bumper;  ///< felt only by a car that is astray or creeping

  /// The nearer of the leader and the person.
  [[nodiscard]] const std::optional<Leader>& in_front() const {
    return person && (!leader || person->gap < leader->gap) ? person : leader;
  }
};

struct SpeedRequest {
  float accel = 0.0F;  ///< m/s²
  DriverMode mode = DriverMode::drive;
};

/// The lowest of the accelerations that the open road, the bends, whoever is in front, the line and
/// a stop allow, and the mode that names the reason.
SpeedRequest choose_accel(const Driver& self, const Car& car, const Lookahead& lookahead,
                          const TrafficContext& context);

/// The next command: toward `wished`, but bounded, and changed no faster than the jerk limit.
float limit_command(float command, float wished, const DriverTuning& drive);

}  // namespace lockstep::traffic
