#pragma once

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep {

/// Physics tuning that all vehicles share.
struct PhysicsTuning {
  Tunable<float> rolling{0.3F, 0.0F, 3.0F, "m/s²", "Deceleration from rolling resistance"};
  Tunable<float> air{0.02F, 0.0F, 0.5F, "1/s", "Deceleration from air drag, per unit of speed"};
  Tunable<float> reverse_speed{8.0F, 1.0F, 30.0F, "m/s", "Top speed in reverse"};
  Tunable<float> steer_rate{2.5F, 0.2F, 20.0F, "rad/s", "Rate at which the front wheels turn"};
  Tunable<float> half_lock_speed{12.0F, 2.0F, 100.0F, "m/s",
                                 "Speed at which the steering lock is halved"};
  Tunable<float> handbrake{5.0F, 0.5F, 20.0F, "m/s²", "Deceleration from the handbrake"};
  Tunable<float> handbrake_grip{0.35F, 0.0F, 1.0F, "ratio",
                                "Fraction of rear grip left under the handbrake"};
  Tunable<float> boost_force{1.5F, 1.0F, 4.0F, "ratio",
                             "Multiplier on acceleration while boosting"};
  Tunable<float> boost_speed{1.2F, 1.0F, 2.0F, "ratio", "Multiplier on top speed while boosting"};
  Tunable<float> bounce{0.2F, 0.0F, 1.0F, "ratio",
                        "Restitution of vehicle impacts and grenade bounces"};
  Tunable<float> scrape{0.4F, 0.0F, 2.0F, "ratio", "Friction coefficient in vehicle impacts"};
  Tunable<float> parting{1.0F, 0.2F, 1.5F, "m",
                         "Farthest that two overlapping vehicles are pushed apart in a tick"};
  Tunable<float> same_collision{0.5F, 0.05F, 5.0F, "s",
                                "Time apart after which a new touch counts as a new collision"};
  Tunable<float> gravity{9.81F, 1.0F, 30.0F, "m/s²", "Acceleration of gravity"};
  Tunable<float> step{1.0F, 0.1F, 3.0F, "m",
                      "Largest change of surface height that wheels follow in a tick"};
  Tunable<float> height{3.0F, 0.5F, 6.0F, "m",
                        "Height of a vehicle for collisions with walls and other vehicles"};
  Tunable<float> clearance{0.4F, 0.0F, 1.0F, "m",
                           "Height of the obstacles that a vehicle drives over"};
  Tunable<float> on_its_side{6.0F, 0.5F, 30.0F, "m/s²", "Deceleration of a flipped vehicle"};
  LOCKSTEP_FIELDS(rolling, air, reverse_speed, steer_rate, half_lock_speed, handbrake,
                  handbrake_grip, boost_force, boost_speed, bounce, scrape, parting, same_collision,
                  gravity, step, height, clearance, on_its_side)
};

}  // namespace lockstep
