#pragma once

#include "core/ai/traffic/driver/driver.h"
#include "core/sim/vehicles/vehicle.h"
#include "core/world/roads/road_tuning.h"

namespace lockstep::traffic {

/// A driver's car as it is this tick, with the measures that its decisions share.
struct Car {
  const Vehicle* vehicle = nullptr;
  const VehicleSpec* spec = nullptr;
  VehicleSize size = VehicleSize::car;
  float speed = 0.0F;     ///< m/s, forward
  float nose = 0.0F;      ///< m from the rear axle to the front bumper
  float tail = 0.0F;      ///< m from the rear axle to the rear bumper
  bool off_line = false;  ///< off its line, so that its place on the route says too little
  bool lost = false;      ///< far off its route, or facing away from it
  float arrival = 0.0F;   ///< m before a line that it asks for the way: in time to stop gently
  float horizon = 0.0F;   ///< m ahead of its front that it minds
  float to_person = float_max;  ///< m that it could drive before it met somebody on foot
};

inline VehicleSize size_of(const VehicleSpec& spec, const RoadTuning& roads) {
  return spec.length > roads.car.length ? VehicleSize::bus : VehicleSize::car;
}

}  // namespace lockstep::traffic
