#pragma once

// The impulse solver for one contact between rigid bodies.

#include "core/sim/vehicles/physics_tuning.h"
#include "core/sim/vehicles/vehicle.h"

namespace lockstep {

/// One of the two bodies in an impact.
struct ImpactBody {
  Vehicle* vehicle = nullptr;         ///< null for static geometry
  const VehicleSpec* spec = nullptr;  ///< null for infinite mass
};

/// Separates two bodies and applies the normal and friction impulses. Returns their closing speed
/// in m/s.
float resolve_impact(ImpactBody a, ImpactBody b, const Penetration& touch,
                     const PhysicsTuning& physics);

}  // namespace lockstep
