#pragma once

// Four vehicles side by side in vector registers. The members are named as in `Vehicle` and
// `VehicleSpec`, so that one template serves both. The compiler drops those that a caller ignores.

#include <algorithm>
#include <array>

#include "core/base/vec2x4.h"
#include "core/sim/vehicles/vehicle.h"

namespace lockstep {

/// Returns the indices from `first` on, with the last one repeated where fewer than four are left.
inline std::array<std::size_t, 4> batch_from(std::size_t first, std::size_t count) {
  const std::size_t last = count - 1;
  return {first, std::min(first + 1, last), std::min(first + 2, last), std::min(first + 3, last)};
}

struct VehicleBatch {
  explicit VehicleBatch(const std::array<const Vehicle*, 4>& cars)
      : position(gather(cars, &Vehicle::position)),
        forward(gather(cars, &Vehicle::forward)),
        velocity(gather(cars, &Vehicle::velocity)),
        spin(gather(cars, &Vehicle::spin)),
        steer(gather(cars, &Vehicle::steer)) {}

  [[nodiscard]] Float4 speed() const { return dot(velocity, forward); }

  Vec2x4 position;
  Vec2x4 forward;
  Vec2x4 velocity;
  Float4 spin;
  Float4 steer;
};

struct SpecBatch {
  explicit SpecBatch(const std::array<const VehicleSpec*, 4>& specs)
      : length(gather(specs, &VehicleSpec::length)),
        wheelbase(gather(specs, &VehicleSpec::wheelbase)),
        top_speed(gather(specs, &VehicleSpec::top_speed)),
        launch(gather(specs, &VehicleSpec::launch)),
        brake(gather(specs, &VehicleSpec::brake)),
        grip(gather(specs, &VehicleSpec::grip)),
        lock(gather(specs, &VehicleSpec::lock)) {}

  Float4 length;
  Float4 wheelbase;
  Float4 top_speed;
  Float4 launch;
  Float4 brake;
  Float4 grip;
  Float4 lock;
};

}  // namespace lockstep
