#include "core/ai/toolkit/schedule/schedule.h"

#include <cmath>

#include "core/ai/toolkit/schedule/game_clock.h"

namespace lockstep {
namespace {

/// Minutes from one minute of the day on to another.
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
  // A timed hour counts only if it began within this shift. The one that began last wins.
  double least = minutes_per_day;
  for (std::size_t index = 0; index < schedule.size(); ++index) {
    const ScheduleEntry& hour = schedule[index];
    const double age = minutes_from(hour.begins, minute_of_day);
    const double into = hour.every > 0.0F ? age - hour.every * std::floor(age / hour.every) : age;
    if (age <= shift_age && into < hour.minutes && into < least) {
      least = into;
      current = index;
    }
  }
  return current;
}

}  // namespace lockstep
