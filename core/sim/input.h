#pragma once

#include <cstdint>

#include "core/base/fields.h"
#include "core/base/ids.h"
#include "core/base/scalar.h"

namespace lockstep {

/// All that a character can do in one tick, the same for players and NPCs. At the wheel it works
/// the car.
struct Input {
  static constexpr std::int16_t full = 1000;

  std::int16_t throttle = 0;  ///< up to `full` either way; against the motion it brakes
  std::int16_t steer = 0;     ///< up to `full` either way; positive is to the right
  bool handbrake = false;
  bool boost = false;
  LOCKSTEP_FIELDS(throttle, steer, handbrake, boost)

  friend bool operator==(const Input&, const Input&) = default;
};

/// A share from -1 to 1 as an axis of `Input`, to the nearest step.
constexpr std::int16_t to_axis(float share) {
  const float steps = clamp(share, -1.0F, 1.0F) * Input::full;
  return static_cast<std::int16_t>(steps + 0.5F * sign(steps));
}

constexpr float from_axis(std::int16_t axis) {
  return clamp(static_cast<float>(axis) * (1.0F / Input::full), -1.0F, 1.0F);
}

struct BodyInput {
  EntityId body{};
  Input input;
  LOCKSTEP_FIELDS(body, input)
};

}  // namespace lockstep
