#pragma once

// The engine, drag and steering model. The simulation applies these functions, and AI drivers
// invert them.

#include <cmath>

#include "core/base/scalar.h"
#include "core/sim/vehicles/physics_tuning.h"
#include "core/sim/vehicles/vehicle_class.h"

namespace lockstep {

/// Below this speed, in m/s, a vehicle is at rest and the throttle can drive it in either
/// direction.
inline constexpr float rest_speed = 0.02F;

/// Returns the deceleration from rolling resistance and air drag, in m/s², at an unsigned speed in
/// m/s.
inline float resistance(float abs_speed, const PhysicsTuning& physics) {
  return physics.rolling + physics.air * abs_speed;
}

/// Returns the acceleration of full throttle, in m/s². Net of resistance, it falls linearly from
/// `launch` at rest to zero at `top`.
inline float engine_accel(float abs_speed, float launch, float top, const PhysicsTuning& physics) {
  return max(launch * (1.0F - abs_speed / top) + resistance(abs_speed, physics), 0.0F);
}

/// Returns the wheel angle of full steer, in radians. It shrinks with speed.
inline float steering_lock(float abs_speed, const VehicleSpec& spec, const PhysicsTuning& physics) {
  const float half = square(physics.half_lock_speed);
  return spec.lock * half / (half + square(abs_speed));
}

}  // namespace lockstep
