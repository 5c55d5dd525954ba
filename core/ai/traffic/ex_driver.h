#pragma once

// The brain of a traffic driver who has lost its car.

#include "core/ai/toolkit/navigation/walker.h"
#include "core/ai/traffic/tuning.h"

namespace lockstep::traffic {

LOCKSTEP_ENUM(ExDriverMode, flee, walk)

/// A driver on foot, or dead in its seat.
struct ExDriver {
  EntityId id{};      ///< of its character
  EntityId threat{};  ///< a carjacker or its own burning car, if it runs from one
  Vec2 danger;        ///< the threat's last position, or else that of the noise
  Tick to_flee = 0;   ///< ticks left to run; they count only while it is upright
  Vec2 way;           ///< the unit vector that it walks off along
  WalkState walk;
  LOCKSTEP_FIELDS(id, threat, danger, to_flee, way, walk)

  [[nodiscard]] ExDriverMode mode() const {
    return to_flee > 0 ? ExDriverMode::flee : ExDriverMode::walk;
  }
};

/// Runs straight from the danger, then walks to the side of the road and away along it.
Input think(ExDriver& self, const Character& body, const ScareTuning& tuning,
            const NavContext& nav);

}  // namespace lockstep::traffic
