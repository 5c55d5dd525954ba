#pragma once

// The in-game time of day, which schedules follow.

#include <optional>
#include <string>
#include <string_view>

#include "core/base/fields.h"
#include "core/base/name.h"
#include "core/base/tick.h"

namespace lockstep {

inline constexpr double minutes_per_day = 24.0 * 60.0;

/// Parses a time such as "06:50" into the minute of the day. Returns nothing for other text.
std::optional<double> read_time_of_day(std::string_view text);

/// Sets the clock: at the start as a scenario's key, or later as a command.
struct SetClock {
  static constexpr std::string_view tag = "set_clock";
  std::optional<std::string> time;  ///< such as "06:50"
  std::optional<float> pace;        ///< game minutes per second
  LOCKSTEP_FIELDS(time, pace)
};

/// Throws a `FieldError` for an invalid time or pace.
void check_clock(const SetClock& order, const std::string& path);

struct ClockSetting {
  Tick at = 0;
  double minutes = 12.0 * 60.0;  ///< since the first midnight, at that tick
  float pace = 1.0F;
  LOCKSTEP_FIELDS(at, minutes, pace)
};

/// The time of day. By default it starts at noon and advances one minute per second.
class GameClock {
 public:
  /// Moves the clock forward to the next occurrence of the time; after tick 0 it never goes back.
  /// Returns why the command is refused, or an empty name.
  Name set(const SetClock& order, Tick now);

  /// Returns the minutes since the first midnight.
  [[nodiscard]] double minutes(Tick now) const;
  [[nodiscard]] double minute_of_day(Tick now) const;
  [[nodiscard]] float hour(Tick now) const { return static_cast<float>(minute_of_day(now) / 60.0); }

  std::optional<ClockSetting> setting;  ///< state; empty until it is set
};

}  // namespace lockstep
