#pragma once

// The per-tick input of a character: quantised integers, the same for players and NPCs.

#include <cstdint>

#include "core/base/fields.h"
#include "core/base/float4.h"
#include "core/base/ids.h"
#include "core/base/trig.h"

namespace lockstep {

/// `get_in` takes the wheel of the nearest vehicle, from its driver if need be; `ride` takes a
/// passenger's seat. `hide`, `ability` and `aid` last while they are held. `go_up` and `go_down`
/// take a ladder, or a lift to its next stop.
LOCKSTEP_ENUM(Action, none, get_in, ride, get_out, hide, search, knock_out, wake, ability, aid,
              go_up, go_down)

/// Everything that a character can do in one tick. In the driver's seat it controls the vehicle. On
/// foot the two axes form a stick: `throttle` is along +z and `steer` along +x.
struct Input {
  static constexpr std::int16_t full = 1000;

  std::int16_t throttle = 0;  ///< up to `full` either way; against the motion it brakes
  std::int16_t steer = 0;     ///< up to `full` either way; positive is to the right
  bool handbrake = false;     ///< on foot it jumps
  bool boost = false;
  bool run = false;
  bool aiming = false;     ///< if false, the body faces its direction of travel
  std::int16_t aim = 0;    ///< a heading, by `to_angle`
  std::int16_t pitch = 0;  ///< of a shot or a throw, by `to_angle`; positive is upward
  std::uint8_t slot = 0;   ///< the inventory slot to select
  bool fire = false;
  Action action = Action::none;
  LOCKSTEP_FIELDS(throttle, steer, handbrake, boost, run, aiming, aim, pitch, slot, fire, action)

  friend bool operator==(const Input&, const Input&) = default;
};

namespace detail {

template <class Real>
constexpr Real axis_steps(Real share) {
  const Real steps = clamp(share, -1.0F, 1.0F) * float{Input::full};
  return steps + 0.5F * sign(steps);
}

template <class Real>
constexpr Real axis_share(Real steps) {
  return clamp(steps * (1.0F / Input::full), -1.0F, 1.0F);
}

}  // namespace detail

/// Quantises a value from -1 to 1 to the nearest step of an `Input` axis.
constexpr std::int16_t to_axis(float share) {
  return static_cast<std::int16_t>(detail::axis_steps(share));
}

/// The same for four values. Each lane fits an axis.
inline Mask4::Lanes to_axes(Float4 share) {
  return __builtin_convertvector(detail::axis_steps(share).lanes, Mask4::Lanes);
}

constexpr float from_axis(std::int16_t axis) { return detail::axis_share<float>(axis); }
inline Float4 from_axes(Float4 axes) { return detail::axis_share(axes); }

/// Quantises radians to an `Input` angle, in units of 0.0001 rad.
inline std::int16_t to_angle(float radians) {
  return static_cast<std::int16_t>(wrap_angle(radians) * 1e4F);
}

constexpr float from_angle(std::int16_t angle) { return static_cast<float>(angle) * 1e-4F; }

/// Returns the movement stick of a character on foot, clamped to length 1.
inline Vec2 stick_of(const Input& input) {
  const Vec2 stick{from_axis(input.steer), from_axis(input.throttle)};
  return within(stick, {}, 1.0F) ? stick : normalized(stick);
}

/// An input, and the character that it is for.
struct BodyInput {
  EntityId id{};  ///< of the body
  Input input;
  LOCKSTEP_FIELDS(id, input)
};

}  // namespace lockstep
