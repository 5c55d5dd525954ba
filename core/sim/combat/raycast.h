#pragma once

// The one ray that both shots and sight are traced with.

#include "core/sim/sim.h"

namespace lockstep {

inline constexpr float eye_height_ratio = 0.9F;  ///< of a body's height, or of a vehicle's

struct Ray {
  Point3 from;
  Point3 to;
  EntityId own{};               ///< the character that it starts from, and whose vehicle it leaves
  bool through_people = false;  ///< as sight goes
};

struct RayHit {
  float share = 1.0F;  ///< of the way; 1 when nothing is met
  EntityId entity{};   ///< a vehicle, a character or a camera; none for a wall
};

/// The first wall, vehicle, camera or standing body on the way. A dog comes last: the ray passes
/// over it when it meets somebody else.
RayHit trace(const Sim& sim, const Ray& ray);

/// Where a character looks and shoots from. It is not indoors.
Point3 eye_position(const Sim& sim, const Character& body);

/// What others look and shoot at: its middle, or its vehicle's. It is not indoors.
Point3 centre_position(const Sim& sim, const Character& body);

}  // namespace lockstep
