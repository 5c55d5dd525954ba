#pragma once

// The three short rays by which a walker goes round what the grid knows nothing about.

#include "core/ai/toolkit/navigation/nav_context.h"

namespace lockstep {

struct WhiskerQuery {
  Vec2 direction;           ///< a unit vector: where it wants to go
  float reach = float_max;  ///< m that it has left to go; what lies beyond is not in the way
  EntityId ignored{};       ///< a person or a car
  bool walls_too = false;   ///< for one who follows no path
  bool people_too = true;
};

/// m of a level ray, a step above its feet, that are free of walls.
float distance_to_wall(const Character& body, Vec2 direction, float reach, const Sim& sim);

/// The direction to take instead. `side` holds the side that it has chosen for as long as something
/// is straight ahead, so that it does not dither before a long obstacle.
Vec2 steer_by_whiskers(std::int8_t& side, const Character& body, const WhiskerQuery& query,
                       const NavContext& nav);

}  // namespace lockstep
