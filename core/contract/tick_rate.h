#pragma once

#include "core/base/fields.h"
#include "core/base/tick.h"

namespace lockstep {

/// How fast a game steps. It need not be whole: `TickRate{59.94}`.
struct TickRate {
  static constexpr double slowest = 0.001;
  static constexpr double fastest = 100'000.0;

  double per_second = ticks_per_second;

  [[nodiscard]] constexpr bool is_valid() const {
    return per_second >= slowest && per_second <= fastest;
  }

  [[nodiscard]] constexpr double to_seconds(Tick ticks) const { return ticks / per_second; }

  /// Returns the nearest whole number of ticks, up to those of `longest_run`.
  [[nodiscard]] constexpr Tick to_ticks(double seconds) const {
    const double within = seconds > longest_run() ? longest_run() : seconds > 0 ? seconds : 0;
    return (static_cast<Tick>(within * 2 * per_second) + 1) / 2;
  }

  /// Returns how often to do something that is due every `seconds`: at most once a tick.
  [[nodiscard]] constexpr Tick period(double seconds) const {
    return to_ticks(seconds) > 0 ? to_ticks(seconds) : 1;
  }

  /// In seconds: thirty days, or two thousand million ticks if those end sooner.
  [[nodiscard]] constexpr double longest_run() const {
    constexpr double max_ticks = 2e9;
    return max_seconds * per_second > max_ticks ? max_ticks / per_second : max_seconds;
  }

  friend constexpr bool operator==(TickRate, TickRate) = default;

  LOCKSTEP_FIELDS(per_second)
};

}  // namespace lockstep
