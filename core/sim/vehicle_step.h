#pragma once

#include "core/sim/input.h"
#include "core/sim/physics_tuning.h"
#include "core/sim/vehicle.h"
#include "core/world/world.h"

namespace lockstep {

/// Moves one vehicle for one tick by its engine, brakes and tyres. It may end up inside something.
void step_vehicle(Vehicle& vehicle, const Input& input, const VehicleSpec& spec,
                  const PhysicsTuning& physics, const World& world);

}  // namespace lockstep
