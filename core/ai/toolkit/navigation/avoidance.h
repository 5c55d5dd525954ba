#pragma once

// Local avoidance between characters on foot, by time to collision. A walker uses it when its style
// has an `AvoidTuning`.

#include "core/ai/toolkit/navigation/steering.h"
#include "core/sim/sim.h"

namespace lockstep {

/// Tuning for local avoidance. A cost of 1 equals that of reversing the desired direction.
struct AvoidTuning {
  Tunable<float> radius{0.4F, 0.1F, 2.0F, "m",
                        "Smallest radius assumed for a character in avoidance"};
  Tunable<float> horizon{1.5F, 0.2F, 5.0F, "s",
                         "How far ahead a predicted collision with a character counts"};
  Tunable<float> wall_horizon{0.5F, 0.1F, 2.0F, "s",
                              "Time for which a dodge must stay clear of walls"};
  Tunable<float> collision_cost{1.5F, 0.0F, 20.0F, "ratio",
                                "Cost of a collision 1 s away, relative to turning back"};
  Tunable<float> slowing_cost{0.5F, 0.0F, 5.0F, "ratio",
                              "Cost of standing still, relative to turning back"};
  Tunable<float> swerve_cost{0.3F, 0.0F, 0.9F, "ratio",
                             "Cost of reversing the current velocity, relative to turning back"};
  Tunable<float> elbow_room{1.3F, 0.3F, 5.0F, "m",
                            "Distance between centres within which walkers steer apart"};
  Tunable<float> push{2.0F, 0.0F, 10.0F, "m/s",
                      "Speed at which walkers steer apart at zero distance"};
  LOCKSTEP_FIELDS(radius, horizon, wall_horizon, collision_cost, slowing_cost, swerve_cost,
                  elbow_room, push)
};

using Neighbours = InlineVector<Neighbour, 8>;

/// Returns the nearest standing characters within `reach` of a body on foot and at its height,
/// nearest first.
Neighbours neighbours_of(const Sim& sim, const Character& body, float reach, EntityId ignored = {});

/// Returns the velocity to use instead of `wanted`, in m/s and no faster: the cheapest of a fan of
/// directions at three speeds, plus a gentle separation. A moving neighbour is assumed to do half
/// of the dodging, and ties go to the right, so that two who meet head-on pass each other.
Vec2 avoidance_velocity(const Sim& sim, const Character& body, Vec2 wanted,
                        const AvoidTuning& tuning, EntityId ignored = {});

}  // namespace lockstep
