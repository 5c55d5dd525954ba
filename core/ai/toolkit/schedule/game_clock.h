#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/fields.h"
#include "core/base/name.h"
#include "core/base/tick.h"

namespace lockstep {

inline constexpr double minutes_per_day = 24.0 * 60.0;

/// The minute of the day that "06:50" names; none for other text.
std::optional<double> read_time_of_day(std::string_view text);

/// As a scenario's key it sets the clock at the start, and as a command from then on.
struct SetClock {
  static constexpr std::string_view tag = "set_clock";
  std::optional<std::string> time;  ///< such as "06:50"
  std::optional<float> pace;        ///< minutes a second
  LOCKSTEP_FIELDS(time, pace)
};

/// Throws a `FieldError`.
void check_clock(const SetClock& order, const std::string& path);

struct ClockSetting {
  Tick at = 0;
  double minutes = 12.0 * 60.0;  ///< since the first midnight, at that tick
  float pace = 1.0F;
  LOCKSTEP_FIELDS(at, minutes, pace)
};

/// The time of day in the game. By default it starts at noon and goes a minute a second.
class GameClock {
 public:
  /// A time is the next one that the clock shows: it never goes back, once it has started.
  /// Returns why it refuses, or no name at all.
  Name set(const SetClock& order, Tick now);

  /// Since the first midnight.
  [[nodiscard]] double minutes(Tick now) const;
  [[nodiscard]] double minute_of_day(Tick now) const;
  [[nodiscard]] float hour(Tick now) const { return static_cast<float>(minute_of_day(now) / 60.0); }

  std::optional<ClockSetting> setting;  ///< state; empty until it is set
};

}  // namespace lockstep
