#pragma once

// The state of one vehicle.

#include <optional>

#include "core/base/box.h"
#include "core/base/ids.h"
#include "core/base/tick.h"
#include "core/sim/vehicles/vehicle_class.h"

namespace lockstep {

/// A fire that ends in an explosion.
struct VehicleFire {
  Tick bursts_at = 0;
  EntityId lit_by{};
  LOCKSTEP_FIELDS(bursts_at, lit_by)
};

/// Multipliers on the performance of one vehicle, relative to its class.
struct VehicleTune {
  float force = 1.0F;
  float top_speed = 1.0F;
  float grip = 1.0F;
  LOCKSTEP_FIELDS(force, top_speed, grip)
};

/// A rigid box that moves in the plane and follows the surface under it in height.
struct Vehicle {
  EntityId id{};
  VehicleClass class_ = VehicleClass::sedan;
  EntityId driver{};         ///< the character at the wheel
  Vec2 position;             ///< m, its centre
  float heading = 0.0F;      ///< rad
  Vec2 forward{0.0F, 1.0F};  ///< the heading as a unit vector
  Vec2 velocity;             ///< m/s
  float spin = 0.0F;         ///< rad/s, to the right
  float steer = 0.0F;        ///< rad that the front wheels are turned to the right
  float y = 0.0F;            ///< m
  float climb = 0.0F;        ///< m/s, upward
  bool airborne = false;
  bool locked = false;
  float health = 1.0F;
  Tick flipped = 0;  ///< ticks left on its side
  std::optional<VehicleFire> fire;
  std::optional<VehicleTune> tune;
  std::uint8_t flat_tyres = 0;  ///< one bit per wheel
  LOCKSTEP_FIELDS(id, class_, driver, position, heading, forward, velocity, spin, steer, y, climb,
                  airborne, locked, health, flipped, fire, tune, flat_tyres)

  /// A wreck has no engine.
  [[nodiscard]] bool is_wrecked() const { return health <= 0.0F; }
  /// Returns whether it stands still with nobody at the wheel, and is not on fire.
  [[nodiscard]] bool is_parked() const {
    return driver == EntityId::none && !fire && within(velocity, {}, 0.1F);
  }

  /// Returns the speed along the heading, in m/s; negative when it rolls backwards.
  [[nodiscard]] float speed() const { return dot(velocity, forward); }
};

inline Box footprint_of(const Vehicle& vehicle, const VehicleSpec& spec) {
  return {vehicle.position, vehicle.forward, 0.5F * spec.length, 0.5F * spec.width};
}

/// Takes one vehicle or a `VehicleBatch`.
template <class Body, class Spec>
auto rear_axle_of(const Body& vehicle, const Spec& spec) {
  return vehicle.position - vehicle.forward * (0.5F * spec.wheelbase);
}

/// Returns the vehicle's left or right unit vector, whichever points toward `place`.
inline Vec2 nearer_side(const Vehicle& car, Vec2 place) {
  return right_of(car.forward) * sign(cross(car.forward, place - car.position));
}

}  // namespace lockstep
