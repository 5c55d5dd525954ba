#pragma once

// The brain of a racer, who drives through a list of gates as fast as it can.

#include <vector>

#include "core/ai/roles/tuning.h"
#include "core/ai/toolkit/driving/driving.h"
#include "core/ai/toolkit/schedule/routine.h"
#include "core/ai/toolkit/tick_context.h"

namespace lockstep::roles {

LOCKSTEP_ENUM(RacerMode, wait, race, finished)

struct Racer {
  EntityId id{};
  std::vector<Vec2> gates;
  std::uint32_t to_pass = 0;  ///< gates, over all laps
  std::uint32_t passed = 0;
  float speed_share = 1.0F;
  Tick starts_at = 0;
  std::optional<Tick> finished_at;
  DriveState drive;
  std::optional<Routine> rounds;  ///< only with a schedule, which it keeps once it has finished
  LOCKSTEP_FIELDS(id, gates, to_pass, passed, speed_share, starts_at, finished_at, drive, rounds)

  [[nodiscard]] RacerMode mode(Tick now) const {
    return finished_at ? RacerMode::finished : now > starts_at ? RacerMode::race : RacerMode::wait;
  }
};

/// Runs one tick of a racer's brain, and returns its input. It reports `gate` and `finished`
/// events.
Input think(Racer& self, const Vehicle& car, const RoleTuning& tuning, const NavContext& nav,
            std::vector<AiEvent>& ai_events);

}  // namespace lockstep::roles
