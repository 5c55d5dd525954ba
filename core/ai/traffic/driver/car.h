#pragma once

#include "core/ai/traffic/driver/driver.h"
#include "core/sim/vehicles/vehicle.h"
#include "core/world/roads/road_tuning.h"

namespace lockstep::traffic {

/// Why a driver may not pass the line ahead of it.
enum class HoldReason : std::uint8_t {
  none,
  red,
  behind_another,
  full,
  others_first,
  no_gap,  ///< in the traffic that has priority
  stop_sign,
  end_of_route
};

LOCKSTEP_ENUM(LimitKind, open_road, speed_limit, bend, leader, person, light, junction, kerb_stop,
              errand, obstacle, recovery, bailing_out)

/// What decided a driver's acceleration. No decision reads it: it is for the viewer.
struct AccelLimit {
  LimitKind kind = LimitKind::open_road;
  HoldReason hold = HoldReason::none;
  EntityId by{};
  float ahead = 0.0F;  ///< m from the front bumper; 0 if it is at no place ahead
};

/// Measurements of a driver's car in this tick, which its decisions share. They are scratch.
struct Car {
  EntityId id{};
  const Vehicle* vehicle = nullptr;
  const VehicleSpec* spec = nullptr;
  VehicleSize size = VehicleSize::car;
  float speed = 0.0F;      ///< m/s, forward
  float nose = 0.0F;       ///< m from the rear axle to the front bumper
  float tail = 0.0F;       ///< m from the rear axle to the rear bumper
  bool off_line = false;   ///< too far off its line for its route position to say where it is
  bool lost = false;       ///< far off its route, or facing away from it
  float arrival = 0.0F;    ///< m before a line at which it asks for right of way, to stop gently
  float horizon = 0.0F;    ///< m ahead of its front that it looks
  float foresight = 0.0F;  ///< m ahead for which its route is known to others
  float held_back = 0.0F;  ///< m before its stop line that it waits, to leave room for a wide turn
  float to_person = float_max;  ///< m that it can drive before it meets somebody on foot
  AccelLimit limit;
  float wished = 0.0F;  ///< m/s² that `limit` allows
};

inline VehicleSize size_of(const VehicleSpec& spec, const RoadTuning& roads) {
  return spec.length > roads.car.length ? VehicleSize::bus : VehicleSize::car;
}

}  // namespace lockstep::traffic
