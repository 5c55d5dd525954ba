#pragma once

#include "core/ai/toolkit/navigation/walker.h"
#include "core/ai/traffic/tuning.h"

namespace lockstep::traffic {

LOCKSTEP_ENUM(ExDriverMode, flee, walk)

/// The mind of a driver who has lost its car: a walker, or a body that stays in its seat.
struct ExDriver {
  EntityId id{};      ///< of its character
  EntityId threat{};  ///< a carjacker or its own burning car, if it runs from one
  Vec2 danger;        ///< where that last was, or else the noise
  Tick to_flee = 0;   ///< ticks left of running; they count while it is on its feet
  Vec2 way;           ///< the unit vector that it walks off along
  WalkState walk;
  LOCKSTEP_FIELDS(id, threat, danger, to_flee, way, walk)

  [[nodiscard]] ExDriverMode mode() const {
    return to_flee > 0 ? ExDriverMode::flee : ExDriverMode::walk;
  }
};

/// It runs straight from the danger, then walks to the side of the road and off along it.
Input think(ExDriver& self, const Character& body, const ScareTuning& tuning,
            const NavContext& nav);

}  // namespace lockstep::traffic
