#pragma once

// How any driver works a car: it says where and how hard, and these find the input that does it.

#include <cstdint>

#include "core/base/pure_pursuit.h"
#include "core/base/trig.h"
#include "core/sim/input.h"
#include "core/sim/vehicles/drivetrain.h"
#include "core/sim/vehicles/physics_tuning.h"
#include "core/sim/vehicles/vehicle.h"

namespace lockstep {

/// The steer that puts the rear axle on an arc through `target`: pure pursuit.
inline std::int16_t steer_toward(Vec2 target, const Vehicle& car, const VehicleSpec& spec,
                                 const PhysicsTuning& physics) {
  const float curvature = pursuit_curvature(rear_axle_of(car, spec), car.forward, target);
  return to_axis(arctangent(curvature * spec.wheelbase) /
                 steering_lock(car.speed(), spec, physics));
}

/// The pedals that change the car's forward speed by `accel` m/s², as far as its engine and brakes
/// can. At rest, an acceleration against the `gear` (1 or -1) holds the car where it is.
inline Input pedals_for(float accel, float gear, const Vehicle& car, const VehicleSpec& spec,
                        const PhysicsTuning& physics) {
  const float pace = std::abs(car.speed());
  if (pace <= rest_speed && accel * gear <= 0.0F) {
    return {.handbrake = true};
  }
  const float way = pace <= rest_speed ? gear : sign(car.speed());
  const float force = accel * way + resistance(pace, physics);
  if (force <= 0.0F) {
    return {.throttle = to_axis(way * force / spec.brake)};
  }
  const float top = way > 0.0F ? spec.top_speed : physics.reverse_speed;
  return {.throttle =
              to_axis(way * force / max(engine_accel(pace, spec.launch, top, physics), force))};
}

}  // namespace lockstep
