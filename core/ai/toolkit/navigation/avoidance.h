#pragma once

// How people who move pass each other: by the time until they would touch. A walker does this when
// its style has an `AvoidTuning`.

#include "core/ai/toolkit/navigation/steering.h"
#include "core/sim/sim.h"

namespace lockstep {

/// The costs are in full reversals of the wanted direction.
struct AvoidTuning {
  Tunable<float> radius{0.4F, 0.1F, 2.0F};        ///< m that each is given, if its body is smaller
  Tunable<float> horizon{1.5F, 0.2F, 5.0F};       ///< s ahead in which a collision counts
  Tunable<float> wall_horizon{0.5F, 0.1F, 2.0F};  ///< s in which a dodge must meet no wall
  Tunable<float> collision_cost{1.5F, 0.0F, 20.0F};  ///< of one a second away
  Tunable<float> slowing_cost{0.5F, 0.0F, 5.0F};     ///< of standing still
  Tunable<float> swerve_cost{0.3F, 0.0F, 0.9F};      ///< of reversing the way that it goes now
  Tunable<float> elbow_room{1.3F, 0.3F, 5.0F};       ///< m between centres, for the push apart
  Tunable<float> push{2.0F, 0.0F, 10.0F};            ///< m/s, at no distance at all
  LOCKSTEP_FIELDS(radius, horizon, wall_horizon, collision_cost, slowing_cost, swerve_cost,
                  elbow_room, push)
};

using Neighbours = InlineVector<Neighbour, 8>;

/// The nearest who stand within `reach` of a body on foot, on its level, the nearest first.
Neighbours neighbours_of(const Sim& sim, const Character& body, float reach, EntityId ignored = {});

/// The velocity to take in place of `wanted`, in m/s and no faster: the cheapest of a fan of
/// directions at three paces, and then a gentle push apart. Whoever moves is trusted with half of
/// the dodge, and a tie goes to the right, so that two who meet head-on pass.
Vec2 avoidance_velocity(const Sim& sim, const Character& body, Vec2 wanted,
                        const AvoidTuning& tuning, EntityId ignored = {});

}  // namespace lockstep
