#pragma once

#include "core/ai/toolkit/navigation/avoidance.h"
#include "core/ai/toolkit/navigation/movement_tuning.h"
#include "core/ai/toolkit/perception/awareness.h"
#include "core/ai/toolkit/perception/noise_history.h"
#include "core/ai/toolkit/schedule/routine.h"
#include "core/ai/toolkit/view_tuning.h"
#include "core/sim/tuning.h"
#include "core/world/pavements/pavement_tuning.h"
#include "core/world/roads/road_tuning.h"

namespace lockstep {

/// The tuning groups that belong to no one director: those of the world, the simulation and the
/// toolkit. A member's name is the first part of its keys, as in `nav.car_clearance`.
struct SharedTuning {
  RoadTuning roads;
  SignalTuning signals;
  PavementTuning pavements;
  PhysicsTuning physics;
  VehicleSpecs vehicles;
  BodySpecs bodies;
  WeaponSpecs weapons;
  FootTuning foot;
  SoundTuning sounds;
  SeatTuning seats;
  HarmTuning harm;
  DamageTuning damage;
  AbilityTuning abilities;
  NavTuning nav;
  WalkTuning walk;
  DriveToTuning wheel;
  AvoidTuning avoid;
  NoiseTuning noises;
  RoutineTuning rounds;
  AwarenessTuning awareness;
  ViewTuning view;
  LOCKSTEP_FIELDS(roads, signals, pavements, physics, vehicles, bodies, weapons, foot, sounds,
                  seats, harm, damage, abilities, nav, walk, wheel, avoid, noises, rounds,
                  awareness, view)

  [[nodiscard]] SimTuning sim_tuning() const {
    return {vehicles, physics, bodies, weapons, foot, sounds, seats, harm, damage, abilities};
  }
};

}  // namespace lockstep
