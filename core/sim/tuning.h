#pragma once

// Tuning for the simulation: movement on foot, sounds, seats, damage and abilities.

#include "core/sim/characters/character.h"
#include "core/sim/vehicles/physics_tuning.h"
#include "core/sim/vehicles/vehicle_class.h"

namespace lockstep {

/// Movement and close-range actions on foot.
struct FootTuning {
  Tunable<float> accel{30.0F, 2.0F, 200.0F, "m/s²", "Acceleration of a character on foot"};
  Tunable<float> turn_rate{14.0F, 1.0F, 100.0F, "rad/s", "Turn rate of a character on foot"};
  Tunable<float> step{0.5F, 0.1F, 1.0F, "m", "Height that a character steps up or down"};
  Tunable<float> slide{9.0F, 1.0F, 50.0F, "m/s²",
                       "Deceleration of fallen bodies, loose props and rolling grenades"};
  Tunable<float> cover_reach{0.6F, 0.1F, 3.0F, "m",
                             "Largest gap to a wall at which a character can hide"};
  Tunable<float> hand_reach{1.5F, 0.5F, 4.0F, "m",
                            "Range of searching, waking, aiding, knocking out and climbing"};
  Tunable<float> behind{60.0F, 10.0F, 180.0F, "degrees",
                        "Largest angle from directly behind a victim for a knockout"};
  Tunable<float> ladder_speed{2.0F, 0.2F, 10.0F, "m/s", "Speed of a person on a ladder"};
  Tunable<float> lift_speed{3.0F, 0.2F, 20.0F, "m/s", "Speed of a person in a lift"};
  LOCKSTEP_FIELDS(accel, turn_rate, step, slide, cover_reach, hand_reach, behind, ladder_speed,
                  lift_speed)
};

/// Loudness is relative to that of a shot or a blast.
struct SoundTuning {
  Tunable<float> footstep{0.35F, 0.0F, 1.0F, "ratio",
                          "Loudness of a running footstep, relative to a shot"};
  Tunable<float> stride{0.35F, 0.1F, 2.0F, "s", "Time between a runner's footsteps"};
  Tunable<float> landing{0.6F, 0.0F, 1.0F, "ratio",
                         "Loudness of landing from a jump or a fall, relative to a shot"};
  Tunable<float> clatter{0.8F, 0.0F, 1.0F, "ratio",
                         "Loudness of a knocked prop or a landing grenade, relative to a shot"};
  LOCKSTEP_FIELDS(footstep, stride, landing, clatter)
};

/// Getting in and out of vehicles.
struct SeatTuning {
  Tunable<float> reach{4.0F, 1.0F, 20.0F, "m",
                       "Largest distance from a vehicle at which boarding can start"};
  Tunable<float> patience{4.0F, 0.5F, 30.0F, "s",
                          "Time spent trying to reach the door before using any side or giving up"};
  Tunable<float> door{0.4F, 0.0F, 5.0F, "s", "Time to open a vehicle's door"};
  Tunable<float> pick{3.0F, 0.0F, 30.0F, "s", "Time to pick a vehicle's lock"};
  Tunable<float> crawl{2.0F, 0.2F, 10.0F, "m/s", "Highest vehicle speed for stepping in or out"};
  Tunable<float> bail_out{35.0F, 5.0F, 200.0F, "km/h", "Highest vehicle speed for bailing out"};
  Tunable<float> roll{1.0F, 0.1F, 10.0F, "s", "Time on the ground after bailing out"};
  LOCKSTEP_FIELDS(reach, patience, door, pick, crawl, bail_out, roll)
};

/// Damage to characters.
struct HarmTuning {
  Tunable<float> down{2.0F, 0.1F, 30.0F, "s",
                      "Time that a knocked-over character stays down, unless its traits set one"};
  Tunable<float> car_hit{20.0F, 2.0F, 100.0F, "km/h",
                         "Closing speed at which a vehicle knocks a character over"};
  Tunable<float> car_damage{8.0F, 0.0F, 100.0F, "hp/(m/s)",
                            "Damage from a vehicle per unit of closing speed above car_hit"};
  Tunable<float> carried{0.7F, 0.0F, 2.0F, "ratio",
                         "Fraction of a vehicle's velocity passed to a thrown body or prop"};
  Tunable<float> thrown_up{4.0F, 0.0F, 15.0F, "m/s",
                           "Upward speed of a character thrown by a vehicle or a blast"};
  Tunable<float> safe_fall{10.0F, 2.0F, 50.0F, "m/s", "Highest landing speed that does no damage"};
  Tunable<float> fall_damage{12.0F, 0.0F, 100.0F, "hp/(m/s)",
                             "Damage per unit of landing speed above safe_fall"};
  Tunable<float> through_glass{0.5F, 0.0F, 1.0F, "ratio",
                               "Fraction of a shot's or a blast's damage that reaches an occupant"};
  Tunable<float> blast_push{6.0F, 0.0F, 30.0F, "m/s",
                            "Speed at which a blast throws characters and props outward"};
  Tunable<float> dart_delay{2.0F, 0.1F, 30.0F, "s",
                            "Time from a dart's hit until its victim falls asleep"};
  Tunable<float> sleep{30.0F, 1.0F, 600.0F, "s", "Duration of sleep from a dart or a knockout"};
  Tunable<float> fuse{2.0F, 0.2F, 20.0F, "s", "Fuse time of a grenade"};
  Tunable<float> throw_speed{14.0F, 2.0F, 40.0F, "m/s", "Speed at which a grenade is thrown"};
  LOCKSTEP_FIELDS(down, car_hit, car_damage, carried, thrown_up, safe_fall, fall_damage,
                  through_glass, blast_push, dart_delay, sleep, fuse, throw_speed)
};

/// Damage to vehicles.
struct DamageTuning {
  Tunable<float> health{400.0F, 10.0F, 10000.0F, "hp", "Full health of a vehicle"};
  Tunable<float> roof{1.5F, 0.5F, 4.0F, "m",
                      "Height of a vehicle, above which shots and characters pass over it"};
  Tunable<float> safe_crash{4.0F, 0.0F, 50.0F, "m/s",
                            "Largest change of velocity in a crash that does no damage"};
  Tunable<float> crash{10.0F, 0.0F, 200.0F, "hp/(m/s)",
                       "Crash damage per unit of velocity change above safe_crash"};
  Tunable<float> flips_at{11.0F, 2.0F, 100.0F, "m/s",
                          "Sideways change of velocity in a crash that flips a vehicle"};
  Tunable<float> flipped{5.0F, 0.5F, 60.0F, "s", "Time that a flipped vehicle stays on its side"};
  Tunable<float> blast_factor{4.0F, 0.0F, 20.0F, "ratio",
                              "Blast damage to a vehicle, relative to a character"};
  Tunable<float> burns_at{0.25F, 0.0F, 1.0F, "ratio",
                          "Fraction of full health at which shots or blasts ignite a vehicle"};
  Tunable<float> burns_for{8.0F, 0.5F, 120.0F, "s",
                           "Time from catching fire until a vehicle explodes"};
  Tunable<float> blast_radius{7.0F, 1.0F, 30.0F, "m", "Blast radius of an exploding vehicle"};
  Tunable<float> blast_damage{90.0F, 0.0F, 1000.0F, "hp", "Blast damage of an exploding vehicle"};
  Tunable<float> flat_grip{0.12F, 0.0F, 0.24F, "ratio", "Fraction of grip lost per flat tyre"};
  Tunable<float> flat_speed{0.17F, 0.0F, 0.24F, "ratio",
                            "Fraction of top speed lost per flat tyre"};
  Tunable<float> respray{2.0F, 0.05F, 60.0F, "s",
                         "Time at rest in a garage until a vehicle is repaired and resprayed"};
  LOCKSTEP_FIELDS(health, roof, safe_crash, crash, flips_at, flipped, blast_factor, burns_at,
                  burns_for, blast_radius, blast_damage, flat_grip, flat_speed, respray)
};

/// The attacks and abilities of monsters.
struct AbilityTuning {
  MeleeSpec claws = without_stack(weapon_spec(15, 1, 1.9F, 0));
  Tunable<float> charge_windup{0.6F, 0.05F, 5.0F, "s", "Wind-up of a monster's charge"};
  Tunable<float> charge_for{1.2F, 0.1F, 10.0F, "s", "Duration of a charge that hits nothing"};
  Tunable<float> charge_speed{2.0F, 1.0F, 5.0F, "ratio",
                              "Speed of a charge, relative to the monster's walk"};
  Tunable<float> charge_damage{2.0F, 0.0F, 20.0F, "ratio",
                               "Damage of a charge, relative to the claws"};
  Tunable<float> leap_windup{0.4F, 0.05F, 5.0F, "s", "Wind-up of a monster's leap"};
  Tunable<float> leap_for{0.35F, 0.1F, 2.0F, "s", "Flight time of a leap"};
  Tunable<float> leap_reach{6.0F, 1.0F, 20.0F, "m", "Distance of a leap at full stick"};
  Tunable<float> leap_damage{1.5F, 0.0F, 20.0F, "ratio", "Damage of a leap, relative to the claws"};
  Tunable<float> cloak{0.08F, 0.0F, 1.0F, "ratio",
                       "Fraction of an observer's sight range in which a stalker is seen"};
  Tunable<float> psi_for{2.0F, 0.1F, 20.0F, "s", "Wind-up of a psi attack"};
  Tunable<float> psi_reach{8.0F, 1.0F, 50.0F, "m", "Radius of a psi attack"};
  Tunable<float> psi_damage{15.0F, 0.0F, 1000.0F, "hp", "Damage of a psi attack"};
  LOCKSTEP_FIELDS(claws, charge_windup, charge_for, charge_speed, charge_damage, leap_windup,
                  leap_for, leap_reach, leap_damage, cloak, psi_for, psi_reach, psi_damage)
};

/// All tuning of the simulation.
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
