#pragma once

#include "core/ai/traffic/tuning.h"
#include "core/sim/physics_tuning.h"
#include "core/sim/vehicle_class.h"
#include "core/world/road_tuning.h"

namespace lockstep {

/// Every number of the city. A member's name is the first part of its keys: `drive.time_gap`.
struct CityTuning {
  RoadTuning roads;
  SignalTuning signals;
  PhysicsTuning physics;
  VehicleSpecs vehicles;
  DriveTuning drive;
  RouteTuning route;
  JunctionTuning junction;
  TroubleTuning trouble;
  PopulationTuning traffic;
  LOCKSTEP_FIELDS(roads, signals, physics, vehicles, drive, route, junction, trouble, traffic)
};

}  // namespace lockstep
