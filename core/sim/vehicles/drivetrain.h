#pragma once

// What a vehicle's controls give at a speed. The simulation applies these, and a driver inverts
// them.

#include <cmath>

#include "core/base/scalar.h"
#include "core/sim/vehicles/physics_tuning.h"
#include "core/sim/vehicles/vehicle_class.h"

namespace lockstep {

/// m/s: a slower vehicle is at rest, and its throttle drives it either way.
inline constexpr float rest_speed = 0.02F;

/// m/s² that wheels and air take, at a `pace` in m/s either way.
inline float resistance(float pace, const PhysicsTuning& physics) {
  return physics.rolling + physics.air * pace;
}

/// m/s² of a full throttle. Net of the resistance, it falls evenly from `launch` to none at `top`.
inline float engine_accel(float pace, float launch, float top, const PhysicsTuning& physics) {
  return max(launch * (1.0F - pace / top) + resistance(pace, physics), 0.0F);
}

/// rad that a full steer turns the wheels. It shrinks with speed.
inline float steering_lock(float pace, const VehicleSpec& spec, const PhysicsTuning& physics) {
  const float half = square(physics.half_lock_speed);
  return spec.lock * half / (half + square(pace));
}

}  // namespace lockstep
