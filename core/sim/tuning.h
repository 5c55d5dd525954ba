#pragma once

#include "core/sim/characters/character.h"
#include "core/sim/vehicles/physics_tuning.h"
#include "core/sim/vehicles/vehicle_class.h"

namespace lockstep {

struct FootTuning {
  Tunable<float> accel{30.0F, 2.0F, 200.0F};      ///< m/s², on the ground
  Tunable<float> turn_rate{14.0F, 1.0F, 100.0F};  ///< rad/s
  Tunable<float> step{0.5F, 0.1F, 1.0F};          ///< m that feet step up or down
  Tunable<float> slide{9.0F, 1.0F, 50.0F};        ///< m/s² that slow whatever lies or rolls
  Tunable<float> cover_reach{0.6F, 0.1F, 3.0F};   ///< m from a wall in which one can hide
  Tunable<float> hand_reach{1.5F, 0.5F, 4.0F};    ///< m, to search, wake or knock out
  Tunable<float> behind{60.0F, 10.0F, 180.0F};    ///< degrees either side of a back, for a knockout
  LOCKSTEP_FIELDS(accel, turn_rate, step, slide, cover_reach, hand_reach, behind)
};

/// Loudness is a share of a shot's or a blast's.
struct SoundTuning {
  Tunable<float> footstep{0.35F, 0.0F, 1.0F};
  Tunable<float> stride{0.35F, 0.1F, 2.0F};  ///< s between a runner's footsteps
  Tunable<float> landing{0.6F, 0.0F, 1.0F};
  Tunable<float> clatter{0.8F, 0.0F, 1.0F};  ///< of a piece knocked loose, or a grenade landing
  LOCKSTEP_FIELDS(footstep, stride, landing, clatter)
};

struct SeatTuning {
  Tunable<float> reach{4.0F, 1.0F, 20.0F};       ///< m from a vehicle in which one can board
  Tunable<float> patience{4.0F, 0.5F, 30.0F};    ///< s to get to the door
  Tunable<float> door{0.4F, 0.0F, 5.0F};         ///< s at it
  Tunable<float> pick{3.0F, 0.0F, 30.0F};        ///< s to pick its lock
  Tunable<float> crawl{2.0F, 0.2F, 10.0F};       ///< m/s up to which one steps in or out
  Tunable<float> bail_out{35.0F, 5.0F, 200.0F};  ///< km/h up to which one can roll out
  Tunable<float> roll{1.0F, 0.1F, 10.0F};        ///< s on the ground after that
  LOCKSTEP_FIELDS(reach, patience, door, pick, crawl, bail_out, roll)
};

/// What hurts people.
struct HarmTuning {
  Tunable<float> down{2.0F, 0.1F, 30.0F};           ///< s, unless a character's traits say
  Tunable<float> car_hit{20.0F, 2.0F, 100.0F};      ///< km/h of closing that knock someone over
  Tunable<float> car_damage{8.0F, 0.0F, 100.0F};    ///< health for each m/s above that
  Tunable<float> carried{0.7F, 0.0F, 2.0F};         ///< share of the car's speed that a body takes
  Tunable<float> thrown_up{4.0F, 0.0F, 15.0F};      ///< m/s, onto the bonnet or from a blast
  Tunable<float> safe_fall{10.0F, 2.0F, 50.0F};     ///< m/s of landing that do no harm
  Tunable<float> fall_damage{12.0F, 0.0F, 100.0F};  ///< health for each m/s above that
  Tunable<float> through_glass{0.5F, 0.0F, 1.0F};   ///< share of a hit that reaches the seated
  Tunable<float> blast_push{6.0F, 0.0F, 30.0F};     ///< m/s
  Tunable<float> dart_delay{2.0F, 0.1F, 30.0F};     ///< s
  Tunable<float> sleep{30.0F, 1.0F, 600.0F};        ///< s, of a dart or a knockout
  Tunable<float> fuse{2.0F, 0.2F, 20.0F};           ///< s, of a grenade
  Tunable<float> throw_speed{14.0F, 2.0F, 40.0F};   ///< m/s
  LOCKSTEP_FIELDS(down, car_hit, car_damage, carried, thrown_up, safe_fall, fall_damage,
                  through_glass, blast_push, dart_delay, sleep, fuse, throw_speed)
};

/// What hurts vehicles.
struct DamageTuning {
  Tunable<float> health{400.0F, 10.0F, 10000.0F};
  Tunable<float> roof{1.5F, 0.5F, 4.0F};           ///< m: shots and people pass over it
  Tunable<float> safe_crash{4.0F, 0.0F, 50.0F};    ///< m/s of sudden change that do no harm
  Tunable<float> crash{10.0F, 0.0F, 200.0F};       ///< health for each m/s above that
  Tunable<float> flips_at{11.0F, 2.0F, 100.0F};    ///< m/s of sudden change, sideways
  Tunable<float> flipped{5.0F, 0.5F, 60.0F};       ///< s
  Tunable<float> blast_factor{4.0F, 0.0F, 20.0F};  ///< times what a blast does to a person
  Tunable<float> burns_at{0.25F, 0.0F, 1.0F};      ///< share of health left by shots or blasts
  Tunable<float> burns_for{8.0F, 0.5F, 120.0F};    ///< s until it blows up
  Tunable<float> blast_radius{7.0F, 1.0F, 30.0F};  ///< m
  Tunable<float> blast_damage{90.0F, 0.0F, 1000.0F};
  Tunable<float> flat_grip{0.12F, 0.0F, 0.24F};   ///< share of the grip lost with each flat tyre
  Tunable<float> flat_speed{0.17F, 0.0F, 0.24F};  ///< and of the top speed
  Tunable<float> respray{2.0F, 0.05F, 60.0F};     ///< s at rest in a garage
  LOCKSTEP_FIELDS(health, roof, safe_crash, crash, flips_at, flipped, blast_factor, burns_at,
                  burns_for, blast_radius, blast_damage, flat_grip, flat_speed, respray)
};

/// What monsters do. A charge or a leap does so many times the damage of the claws.
struct AbilityTuning {
  MeleeSpec claws = without_stack(weapon_spec(15, 1, 1.9F, 0));
  Tunable<float> charge_windup{0.6F, 0.05F, 5.0F};  ///< s
  Tunable<float> charge_for{1.2F, 0.1F, 10.0F};     ///< s, if it meets nothing
  Tunable<float> charge_speed{2.0F, 1.0F, 5.0F};    ///< times its walk
  Tunable<float> charge_damage{2.0F, 0.0F, 20.0F};
  Tunable<float> leap_windup{0.4F, 0.05F, 5.0F};  ///< s
  Tunable<float> leap_for{0.35F, 0.1F, 2.0F};     ///< s in the air
  Tunable<float> leap_reach{6.0F, 1.0F, 20.0F};   ///< m, at a full stick
  Tunable<float> leap_damage{1.5F, 0.0F, 20.0F};
  Tunable<float> cloak{0.08F, 0.0F, 1.0F};      ///< share of a sight's range at which it is seen
  Tunable<float> psi_for{2.0F, 0.1F, 20.0F};    ///< s
  Tunable<float> psi_reach{8.0F, 1.0F, 50.0F};  ///< m
  Tunable<float> psi_damage{15.0F, 0.0F, 1000.0F};
  LOCKSTEP_FIELDS(claws, charge_windup, charge_for, charge_speed, charge_damage, leap_windup,
                  leap_for, leap_reach, leap_damage, cloak, psi_for, psi_reach, psi_damage)
};

/// Every number of the simulation.
struct SimTuning {
  VehicleSpecs vehicles;
  PhysicsTuning physics;
  BodySpecs bodies;
  WeaponSpecs weapons;
  FootTuning foot;
  SoundTuning sounds;
  SeatTuning seats;
  HarmTuning harm;
  DamageTuning damage;
  AbilityTuning abilities;
};

}  // namespace lockstep
