#pragma once

#include "core/ai/alife/tuning.h"
#include "core/ai/bots/profile.h"
#include "core/ai/chasers/profile.h"
#include "core/ai/crowd/tuning.h"
#include "core/ai/police/tuning.h"
#include "core/ai/roles/tuning.h"
#include "core/ai/roster/roster.h"
#include "core/ai/stealth/tuning.h"
#include "core/ai/toolkit/navigation/avoidance.h"
#include "core/ai/toolkit/navigation/nav_context.h"
#include "core/ai/toolkit/perception/awareness.h"
#include "core/ai/toolkit/perception/noise_history.h"
#include "core/ai/toolkit/schedule/routine.h"
#include "core/ai/traffic/tuning.h"
#include "core/sim/tuning.h"
#include "core/world/pavements/pavement_tuning.h"
#include "core/world/roads/road_tuning.h"

namespace lockstep {

/// Every number of the city. A member's name is the first part of its keys: `drive.time_gap`.
struct CityTuning {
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
  RosterTuning players;
  NavTuning nav;
  WalkTuning walk;
  DriveToTuning wheel;
  ChaseTuning chase;
  ChaserPresets chasers;
  AvoidTuning avoid;
  NoiseTuning noises;
  BotTuning bots;
  TagTuning tag;
  CrowdTuning crowd;
  StrollTuning pedestrians;
  DogTuning dogs;
  RoutineTuning rounds;
  RoleTuning roles;
  AwarenessTuning awareness;
  SentryTuning sentries;
  StealthTuning stealth;
  WantedTuning wanted;
  PoliceTuning police;
  StripTuning strips;
  AlifeTuning alife;
  DriverTuning drive;
  RouteTuning route;
  JunctionTuning junction;
  TroubleTuning trouble;
  PopulationTuning traffic;
  StopTuning stops;
  YieldTuning yield;
  ScareTuning scare;
  LOCKSTEP_FIELDS(roads, signals, pavements, physics, vehicles, bodies, weapons, foot, sounds,
                  seats, harm, damage, abilities, players, nav, walk, wheel, chase, chasers, avoid,
                  noises, bots, tag, crowd, pedestrians, dogs, rounds, roles, awareness, sentries,
                  stealth, wanted, police, strips, alife, drive, route, junction, trouble, traffic,
                  stops, yield, scare)

  [[nodiscard]] SimTuning of_sim() const {
    return {vehicles, physics, bodies, weapons, foot, sounds, seats, harm, damage, abilities};
  }
};

}  // namespace lockstep
