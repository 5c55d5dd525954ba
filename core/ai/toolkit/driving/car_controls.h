#pragma once

// Low-level vehicle control for every driver: turns a steering target and a desired acceleration
// into an input.

#include <cstdint>

#include "core/base/pure_pursuit.h"
#include "core/base/trig.h"
#include "core/sim/input.h"
#include "core/sim/vehicles/drivetrain.h"
#include "core/sim/vehicles/physics_tuning.h"
#include "core/sim/vehicles/vehicle.h"

namespace lockstep {

/// Returns the steering that puts the rear axle on an arc through `target` (pure pursuit).
inline std::int16_t steer_toward(Vec2 target, const Vehicle& car, const VehicleSpec& spec,
                                 const PhysicsTuning& physics) {
  const float curvature = pursuit_curvature(rear_axle_of(car, spec), car.forward, target);
  return to_axis(arctangent(curvature * spec.wheelbase) /
                 steering_lock(car.speed(), spec, physics));
}

/// Returns the pedals that give a forward acceleration of `accel` m/s², within the limits of the
/// engine and brakes. At rest, an acceleration against `gear` (1 or -1) holds the car still.
inline Input pedals_for(float accel, float gear, const Vehicle& car, const VehicleSpec& spec,
                        const PhysicsTuning& physics) {
  const float abs_speed = std::abs(car.speed());
  if (abs_speed <= rest_speed && accel * gear <= 0.0F) {
    return {.handbrake = true};
  }
  const float way = abs_speed <= rest_speed ? gear : sign(car.speed());
  const float force = accel * way + resistance(abs_speed, physics);
  if (force <= 0.0F) {
    return {.throttle = to_axis(way * force / spec.brake)};
  }
  const float top = way > 0.0F ? spec.top_speed : physics.reverse_speed;
  return {.throttle = to_axis(way * force /
                              max(engine_accel(abs_speed, spec.launch, top, physics), force))};
}

}  // namespace lockstep
