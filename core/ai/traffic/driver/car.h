#pragma once

#include "core/ai/traffic/driver/driver.h"
#include "core/sim/vehicles/vehicle.h"

namespace lockstep::traffic {

/// Measurements of a driver's car, which the parts of one decision share. They are scratch.
struct Car {
  const Vehicle* vehicle = nullptr;
  const VehicleSpec* spec = nullptr;
  VehicleSize size = VehicleSize::car;
  float speed = 0.0F;      ///< m/s, forward
  float moved = 0.0F;      ///< m along its route since the last decision
  float nose = 0.0F;       ///< m from the rear axle to the front bumper
  float tail = 0.0F;       ///< m from the rear axle to the rear bumper
  bool off_line = false;   ///< too far off its line for its route position to say where it is
  bool lost = false;       ///< far off its route, or facing away from it
  float arrival = 0.0F;    ///< m before a line at which it asks for right of way, to stop gently
  float horizon = 0.0F;    ///< m ahead of its front that it looks
  float foresight = 0.0F;  ///< m ahead for which its route is known to others
  float held_back = 0.0F;  ///< m before its stop line that it waits, to leave room for a wide turn
  float to_person = float_max;  ///< m that it can drive before it meets somebody on foot
};

inline float nose_of(const VehicleSpec& spec) { return 0.5F * (spec.length + spec.wheelbase); }

}  // namespace lockstep::traffic
