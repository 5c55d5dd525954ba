#pragma once

// An NPC's schedule: what it does by the room clock.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/fields.h"
#include "core/base/vec2.h"

namespace lockstep {

LOCKSTEP_ENUM(Activity, goto_, post, patrol, home, break_, sit)

/// One entry of a schedule, as a scenario writes it.
struct ScheduleEntrySpec {
  std::string at;  ///< such as "06:50"
  Activity do_ = Activity::post;
  std::optional<Vec2> place;
  std::vector<Vec2> route;  ///< of a patrol; by default the NPC's own
  float minutes = 0.0F;     ///< that a timed hour lasts; 0 for a plain one
  float every = 0.0F;       ///< minutes after which a timed hour comes again; 0 for never
  LOCKSTEP_FIELDS(at, do_, place, route, minutes, every)
  LOCKSTEP_REQUIRED(at, do_)
};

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

/// Reads entries such as `06:00 post 9 -12; 06:50/60+15 break 4 -10`, and then those given as keys.
/// Throws a `FieldError` under `path` that names the entry at fault.
std::vector<ScheduleEntry> read_schedule(std::string_view text,
                                         std::span<const ScheduleEntrySpec> keys,
                                         const std::string& path);

/// Throws a `FieldError` at `path` for too few or too many places, or one beyond any level.
void check_places(std::span<const Vec2> places, double least, const std::string& path);

/// Throws a `FieldError` under `path` for the first thing that is wrong with an NPC's route or its
/// schedule, and else returns that.
std::vector<ScheduleEntry> check_routine(std::span<const Vec2> route, std::string_view text,
                                         std::span<const ScheduleEntrySpec> keys,
                                         const std::string& path);

/// Which of the hours is in force; none when none is.
std::optional<std::size_t> active_entry(std::span<const ScheduleEntry> schedule,
                                        double minute_of_day);

}  // namespace lockstep
