#pragma once

// The three short rays by which a walker goes round what the grid knows nothing about.

#include "core/ai/toolkit/ways.h"

namespace lockstep {

struct FeelerQuery {
  Vec2 direction;          ///< a unit vector: where it wants to go
  float reach = endless;   ///< m that it has left to go; what lies beyond is not in the way
  EntityId ignored{};      ///< a person or a car
  bool walls_too = false;  ///< for one who follows no path
  bool people_too = true;
};

/// m of a level ray, a step above its feet, that are free of walls.
float free_of_walls(const Character& body, Vec2 direction, float reach, const Sim& sim);

/// The direction to take instead. `side` holds the side that it has chosen for as long as something
/// is straight ahead, so that it does not dither before a long obstacle.
Vec2 feel_way(std::int8_t& side, const Character& body, const FeelerQuery& query, const Ways& ways);

}  // namespace lockstep
