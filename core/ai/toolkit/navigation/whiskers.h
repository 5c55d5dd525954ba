#pragma once

// Obstacle avoidance by three short rays, for the vehicles and characters that the nav grid does
// not contain.

#include "core/ai/toolkit/navigation/nav_context.h"

namespace lockstep {

struct WhiskerQuery {
  Vec2 direction;           ///< the desired direction, as a unit vector
  float reach = float_max;  ///< m left to go; obstacles beyond are ignored
  EntityId ignored{};       ///< a character or a vehicle not to avoid
  bool walls_too = false;   ///< for a walker that follows no path
  bool people_too = true;
};

/// Returns the distance to the first wall along a horizontal ray at step height, up to `reach`.
float distance_to_wall(const Character& body, Vec2 direction, float reach, const Sim& sim);

/// Returns the direction to walk in. `side` keeps the chosen side for as long as something is
/// straight ahead, so that the walker does not dither in front of a long obstacle.
Vec2 steer_by_whiskers(std::int8_t& side, const Character& body, const WhiskerQuery& query,
                       const NavContext& nav);

}  // namespace lockstep
