#pragma once

// Steering behaviours for open ground. Each returns a stick: a vector of length at most 1, as a
// fraction of full speed. To combine them, take a weighted sum and `clamp_stick` it.

#include <span>

#include "core/base/disc.h"
#include "core/base/random.h"

namespace lockstep {

/// A nearby character.
struct Neighbour {
  Vec2 position;
  Vec2 velocity;
  float radius = 0.0F;  ///< m
};

inline Vec2 clamp_stick(Vec2 stick) { return approach({}, stick, 1.0F); }

/// Heads straight for `to`. Returns zero once it is there.
Vec2 seek(Vec2 from, Vec2 to);

/// Like `seek`, but slows within `slow_radius` and stops within `stop_radius`.
Vec2 arrive(Vec2 from, Vec2 to, float slow_radius, float stop_radius);

/// Heads straight away from a threat.
Vec2 flee(Vec2 from, Vec2 threat);

/// Circles a target at `range` metres. From `band` metres off that range, it heads straight back to
/// it.
Vec2 orbit(Vec2 from, Vec2 target, float range, float band, bool clockwise);

/// Heads away from the neighbours within `radius`, more strongly from nearer ones.
Vec2 separation(Vec2 from, std::span<const Neighbour> neighbours, float radius);

/// Turns `heading`, which the caller keeps as state, by up to `jitter` radians, and heads that way.
Vec2 wander(float& heading, Random& random, float jitter);

}  // namespace lockstep
