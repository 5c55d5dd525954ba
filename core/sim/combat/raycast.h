#pragma once

// The ray cast that shots and sight lines share.

#include "core/sim/sim.h"

namespace lockstep {

inline constexpr float eye_height_ratio = 0.9F;  ///< of a body's height, or of a vehicle's

struct Ray {
  Point3 from;
  Point3 to;
  EntityId own{};               ///< the character casting it; it and its vehicle are ignored
  bool through_people = false;  ///< true for sight lines, which characters and cameras do not block
};

struct RayHit {
  float share = 1.0F;  ///< fraction of the ray; 1 if nothing is hit
  EntityId entity{};   ///< a vehicle, a character or a camera; none for a wall
};

/// Returns the first wall, vehicle, camera or living character that the ray hits. A dog is hit only
/// if no other character is.
RayHit trace(const Sim& sim, const Ray& ray);

/// Returns the point that a character looks and shoots from. It must not be indoors.
Point3 eye_position(const Sim& sim, const Character& body);

/// Returns the point that others look and aim at: the centre of the character or of its vehicle. It
/// must not be indoors.
Point3 centre_position(const Sim& sim, const Character& body);

}  // namespace lockstep
