#pragma once

// The engine, drag and steering model. The simulation applies these functions, and AI drivers
// invert them. They take one vehicle or a `VehicleBatch`.

#include <cmath>

#include "core/base/float4.h"
#include "core/sim/vehicles/physics_tuning.h"
#include "core/sim/vehicles/vehicle_class.h"

namespace lockstep {

/// Below this speed, in m/s, a vehicle is at rest and the throttle can drive it in either
/// direction.
inline constexpr float rest_speed = 0.02F;

/// Returns the deceleration from rolling resistance and air drag, in m/s², at an unsigned speed in
/// m/s.
template <class Real>
Real resistance(Real abs_speed, const PhysicsTuning& physics) {
  return physics.rolling + physics.air * abs_speed;
}

/// Returns the acceleration of full throttle, in m/s². Net of resistance, it falls linearly from
/// `launch` at rest to zero at `top`.
template <class Real>
Real engine_accel(Real abs_speed, Like<Real> launch, Like<Real> top, const PhysicsTuning& physics) {
  return max(launch * (1.0F - abs_speed / top) + resistance(abs_speed, physics), 0.0F);
}

/// Returns the wheel angle of full steer, in radians. It shrinks with speed.
template <class Real, class Spec>
Real steering_lock(Real abs_speed, const Spec& spec, const PhysicsTuning& physics) {
  const float half = square(physics.half_lock_speed);
  return spec.lock * half / (half + square(abs_speed));
}

}  // namespace lockstep
