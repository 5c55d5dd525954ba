#pragma once

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep {

/// What all vehicles share.
struct PhysicsTuning {
  Tunable<float> rolling{0.3F, 0.0F, 3.0F};             ///< m/s² lost to the wheels
  Tunable<float> air{0.02F, 0.0F, 0.5F};                ///< 1/s: m/s² lost for each m/s
  Tunable<float> reverse_speed{8.0F, 1.0F, 30.0F};      ///< m/s at most, backwards
  Tunable<float> steer_rate{2.5F, 0.2F, 20.0F};         ///< rad/s of the front wheels
  Tunable<float> half_lock_speed{12.0F, 2.0F, 100.0F};  ///< m/s at which the lock is halved
  Tunable<float> handbrake{5.0F, 0.5F, 20.0F};          ///< m/s²
  Tunable<float> handbrake_grip{0.35F, 0.0F, 1.0F};     ///< share of the rear tyres' grip left
  Tunable<float> boost_force{1.5F, 1.0F, 4.0F};         ///< times the launch
  Tunable<float> boost_speed{1.2F, 1.0F, 2.0F};         ///< times the top speed
  Tunable<float> bounce{0.2F, 0.0F, 1.0F};              ///< share of a closing speed given back
  Tunable<float> scrape{0.4F, 0.0F, 2.0F};              ///< friction between bodies
  Tunable<float> parting{1.0F, 0.2F, 1.5F};             ///< m a tick that vehicles are pushed apart
  Tunable<float> same_collision{0.5F, 0.05F, 5.0F};     ///< s apart before a touch counts anew
  Tunable<float> gravity{9.81F, 1.0F, 30.0F};           ///< m/s²
  Tunable<float> step{1.0F, 0.1F, 3.0F};          ///< m of height that wheels follow in a tick
  Tunable<float> height{3.0F, 0.5F, 6.0F};        ///< m: bodies farther apart pass over each other
  Tunable<float> clearance{0.4F, 0.0F, 1.0F};     ///< m: wheels roll over what is lower
  Tunable<float> on_its_side{6.0F, 0.5F, 30.0F};  ///< m/s² that slow a flipped vehicle
  LOCKSTEP_FIELDS(rolling, air, reverse_speed, steer_rate, half_lock_speed, handbrake,
                  handbrake_grip, boost_force, boost_speed, bounce, scrape, parting, same_collision,
                  gravity, step, height, clearance, on_its_side)
};

}  // namespace lockstep
