#include "core/ai/toolkit/schedule/schedule.h"

#include <cmath>

#include "core/ai/toolkit/schedule/game_clock.h"

namespace lockstep {
namespace {

/// Returns the minutes from one time of day forward to another.
double minutes_from(double from, double to) {
  return to - from + (to < from ? minutes_per_day : 0.0);
}

}  // namespace

std::optional<std::size_t> active_entry(std::span<const ScheduleEntry> schedule,
                                        double minute_of_day) {
  std::optional<std::size_t> current;
  double shift_age = minutes_per_day;
  for (std::size_t index = 0; index < schedule.size(); ++index) {
    const double age = minutes_from(schedule[index].begins, minute_of_day);
    if (schedule[index].minutes == 0.0F && age < shift_age) {
      shift_age = age;
      current = index;
    }
  }
  // A timed entry counts only if it began during the current untimed one. The latest to begin wins.
  double best_age = minutes_per_day;
  for (std::size_t index = 0; index < schedule.size(); ++index) {
    const ScheduleEntry& entry = schedule[index];
    const double age = minutes_from(entry.begins, minute_of_day);
    const double into =
        entry.every > 0.0F ? age - entry.every * std::floor(age / entry.every) : age;
    if (age <= shift_age && into < entry.minutes && into < best_age) {
      best_age = into;
      current = index;
    }
  }
  return current;
}

}  // namespace lockstep
