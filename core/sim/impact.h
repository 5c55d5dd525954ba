#pragma once

#include "core/sim/physics_tuning.h"
#include "core/sim/vehicle.h"

namespace lockstep {

/// One side of an impact.
struct Impacted {
  Vehicle* vehicle = nullptr;         ///< null for what does not move
  const VehicleSpec* spec = nullptr;  ///< null for a vehicle that cannot give way
};

/// Pushes two bodies apart and trades the impulse between them. Returns their closing speed in m/s.
float resolve_impact(Impacted a, Impacted b, const Touch& touch, const PhysicsTuning& physics);

}  // namespace lockstep
