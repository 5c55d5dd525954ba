#pragma once

// An NPC's daily schedule: its entries, their parser, and which one is active at a time of day.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/fields.h"
#include "core/base/vec2.h"

namespace lockstep {

LOCKSTEP_ENUM(Activity, goto_, post, patrol, home, break_, sit)

/// One entry of a schedule, as written in a scenario.
struct ScheduleEntrySpec {
  std::string at;  ///< such as "06:50"
  Activity do_ = Activity::post;
  std::optional<Vec2> place;
  std::vector<Vec2> route;  ///< of a patrol; by default the NPC's own
  float minutes = 0.0F;     ///< the duration of a timed entry; 0 lasts until the next untimed one
  float every = 0.0F;       ///< minutes after which a timed entry repeats; 0 for never
  LOCKSTEP_FIELDS(at, do_, place, route, minutes, every)
  LOCKSTEP_REQUIRED(at, do_)
};

/// One parsed entry. An untimed entry lasts until the next one, and a timed entry interrupts it.
struct ScheduleEntry {
  float begins = 0.0F;  ///< minute of the day
  float minutes = 0.0F;
  float every = 0.0F;
  Activity activity = Activity::post;
  std::vector<Vec2> places;
  LOCKSTEP_FIELDS(begins, minutes, every, activity, places)
};

inline constexpr std::size_t max_schedule_entries = 100;
inline constexpr std::size_t max_route_points = 200;

/// Parses entries such as `06:00 post 9 -12; 06:50/60+15 break 4 -10`, and then appends those in
/// `keys`. Throws a `FieldError` under `path` that names the invalid entry.
std::vector<ScheduleEntry> read_schedule(std::string_view text,
                                         std::span<const ScheduleEntrySpec> keys,
                                         const std::string& path);

/// Throws a `FieldError` at `path` for too few or too many places, or for one outside the level's
/// extent.
void check_places(std::span<const Vec2> places, double min_count, const std::string& path);

/// Validates an NPC's route and schedule, and returns the parsed schedule. Throws a `FieldError`
/// under `path` for the first problem.
std::vector<ScheduleEntry> check_routine(std::span<const Vec2> route, std::string_view text,
                                         std::span<const ScheduleEntrySpec> keys,
                                         const std::string& path);

/// Returns the index of the entry that is active at that time, if any.
std::optional<std::size_t> active_entry(std::span<const ScheduleEntry> schedule,
                                        double minute_of_day);

}  // namespace lockstep
