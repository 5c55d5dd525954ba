#pragma once

#include "core/sim/vehicles/physics_tuning.h"
#include "core/sim/vehicles/vehicle.h"

namespace lockstep {

/// One side of an impact.
struct ImpactBody {
  Vehicle* vehicle = nullptr;         ///< null for what does not move
  const VehicleSpec* spec = nullptr;  ///< null for a vehicle that cannot give way
};

/// Pushes two bodies apart and trades the impulse between them. Returns their closing speed in m/s.
float resolve_impact(ImpactBody a, ImpactBody b, const Penetration& touch,
                     const PhysicsTuning& physics);

}  // namespace lockstep
