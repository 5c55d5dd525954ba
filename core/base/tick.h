#pragma once

// Simulation time: the fixed tick, and conversions to and from seconds.

#include <cstdint>

namespace lockstep {

/// A moment or a duration in steps. Tick 0 is the state before the first step.
using Tick = std::uint32_t;

inline constexpr Tick ticks_per_second = 60;
inline constexpr float tick_seconds = 1.0F / ticks_per_second;

/// The longest run, scenario time or timer that is accepted: thirty days.
inline constexpr float max_seconds = 30.0F * 24.0F * 3600.0F;

/// Returns the nearest whole number of ticks, after clamping `seconds` to [0, `max_seconds`].
constexpr Tick to_ticks(double seconds) {
  const double within = seconds > max_seconds ? max_seconds : seconds > 0 ? seconds : 0;
  return (static_cast<Tick>(within * 2 * ticks_per_second) + 1) / 2;
}

constexpr double to_seconds(Tick ticks) { return static_cast<double>(ticks) / ticks_per_second; }

}  // namespace lockstep
