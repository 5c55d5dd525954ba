#pragma once

// Where to head, on open ground. Each gives a stick: a direction at most 1 long, which is a share
// of the pace. Add sticks with weights, and `clamp_stick` the sum.

#include <span>

#include "core/base/disc.h"
#include "core/base/random.h"

namespace lockstep {

/// Somebody close by.
struct Neighbour {
  Vec2 position;
  Vec2 velocity;
  float radius = 0.0F;  ///< m
};

inline Vec2 clamp_stick(Vec2 stick) { return approach({}, stick, 1.0F); }

/// Straight toward a place; nothing once it is there.
Vec2 seek(Vec2 from, Vec2 to);

/// As `seek`, easing off within `slow_radius` and at rest within `stop_radius`.
Vec2 arrive(Vec2 from, Vec2 to, float slow_radius, float stop_radius);

/// Straight away from a threat.
Vec2 flee(Vec2 from, Vec2 threat);

/// Round a target at `range` metres. At `band` metres off that range it heads straight back to it.
Vec2 orbit(Vec2 from, Vec2 target, float range, float band, bool clockwise);

/// Away from the neighbours within `radius`, the more the nearer they are.
Vec2 separation(Vec2 from, std::span<const Neighbour> neighbours, float radius);

/// Turns `heading`, which the caller keeps as state, by up to `jitter` radians, and goes that way.
Vec2 wander(float& heading, Random& random, float jitter);

}  // namespace lockstep
