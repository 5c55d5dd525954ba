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

// The templates take one vehicle or a `VehicleBatch`.

/// Returns the share of full steer that puts the rear axle on an arc through `target` (pure
/// pursuit).
template <class Vec, class Body, class Spec>
auto steering_toward(Vec target, const Body& car, const Spec& spec, const PhysicsTuning& physics) {
  const auto curvature = pursuit_curvature(rear_axle_of(car, spec), car.forward, target);
  return arctangent(curvature * spec.wheelbase) / steering_lock(car.speed(), spec, physics);
}

inline std::int16_t steer_toward(Vec2 target, const Vehicle& car, const VehicleSpec& spec,
                                 const PhysicsTuning& physics) {
  return to_axis(steering_toward(target, car, spec, physics));
}

/// Returns whether a car is at rest, and an acceleration against `gear` (1 or -1) keeps it so.
template <class Real>
auto stays_at_rest(Real accel, Real gear, Real speed) {
  return abs(speed) <= rest_speed && accel * gear <= 0.0F;
}

/// Returns the share of full throttle that gives a forward acceleration of `accel` m/s², within the
/// limits of the engine and brakes. The car does not stay at rest.
template <class Real, class Spec>
Real throttle_for(Real accel, Real gear, Real speed, const Spec& spec,
                  const PhysicsTuning& physics) {
  const Real way = select(abs(speed) <= rest_speed, gear, sign(speed));
  const Real force = accel * way + resistance(abs(speed), physics);
  const Real top = select(way > 0.0F, spec.top_speed, physics.reverse_speed);
  const Real engine = max(engine_accel(abs(speed), spec.launch, top, physics), force);
  return way * force / select(force <= 0.0F, spec.brake, engine);
}

/// Returns that throttle, or the handbrake for a car that stays at rest.
inline Input pedals_for(float accel, float gear, const Vehicle& car, const VehicleSpec& spec,
                        const PhysicsTuning& physics) {
  if (stays_at_rest(accel, gear, car.speed())) {
    return {.handbrake = true};
  }
  return {.throttle = to_axis(throttle_for(accel, gear, car.speed(), spec, physics))};
}

}  // namespace lockstep
