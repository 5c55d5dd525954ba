#pragma once

// How any driver works a car: it says where and how hard, and these find the input that does it.

#include <cstdint>

#include "core/sim/input.h"
#include "core/sim/physics_tuning.h"
#include "core/sim/vehicle.h"

namespace lockstep {

/// The steer that puts the rear axle on an arc through `target`: pure pursuit.
std::int16_t steer_toward(Vec2 target, const Vehicle& car, const VehicleSpec& spec,
                          const PhysicsTuning& physics);

/// The pedals that change the car's forward speed by `accel` m/s², as far as its engine and brakes
/// can. At rest, an acceleration against the `gear` (1 or -1) holds the car where it is.
Input pedals_for(float accel, float gear, const Vehicle& car, const VehicleSpec& spec,
                 const PhysicsTuning& physics);

}  // namespace lockstep
