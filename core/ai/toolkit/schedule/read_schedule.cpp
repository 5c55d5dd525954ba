// Parses and validates the schedules of scenario files.

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/ai/toolkit/schedule/game_clock.h"
#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/world/level/level.h"

namespace lockstep {
namespace {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (end > 0) {
      parts.push_back(text.substr(0, end));
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

// GCOVR_EXCL_START: refuses an invalid schedule
std::string quoted(std::string_view text) { return std::string("'").append(text).append("'"); }
// GCOVR_EXCL_STOP

float read_number(std::string_view word) {
  float number = 0.0F;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size() ||
      !(std::abs(number) <= level_extent)) {
    throw Error(quoted(word) + " is not a number up to " + to_text(level_extent));
  }
  return number;
}

/// Parses `06:50`, `06:50+15` or `06:50/60+15`.
void read_timing(std::string_view word, ScheduleEntrySpec& keys) {
  if (const std::size_t plus = word.find('+'); plus != std::string_view::npos) {
    keys.minutes = read_number(word.substr(plus + 1));
    word = word.substr(0, plus);
    if (keys.minutes <= 0.0F) {
      throw Error("a timed entry must last more than 0 minutes");
    }
  }
  if (const std::size_t slash = word.find('/'); slash != std::string_view::npos) {
    keys.every = read_number(word.substr(slash + 1));
    word = word.substr(0, slash);
    if (keys.every <= 0.0F) {
      throw Error("an entry must repeat after more than 0 minutes");
    }
  }
  keys.at = word;
}

ScheduleEntrySpec entry_spec_of(std::span<const std::string_view> words) {
  if (words.size() < 2) {
    throw Error("expected a time, what to do, and where, as in '06:00 post 9 -12'");
  }
  ScheduleEntrySpec keys;
  read_timing(words[0], keys);
  const auto& names = names_of<Activity>;
  const auto* name =
      std::ranges::find_if(names, [&](auto each) { return same_name(each, words[1]); });
  if (name == names.end()) {
    throw Error(unknown_name("activity", words[1], names));
  }
  keys.do_ = static_cast<Activity>(name - names.begin());
  if (words.size() % 2 != 0) {
    throw Error("a place is two numbers, x and z");
  }
  for (std::size_t index = 2; index < words.size(); index += 2) {
    const float x = read_number(words[index]);
    keys.route.push_back({x, read_number(words[index + 1])});
  }
  return keys;
}

ScheduleEntry parse_entry(const ScheduleEntrySpec& keys, std::span<const ScheduleEntry> earlier) {
  const std::optional<double> begins = read_time_of_day(keys.at);
  if (!begins) {
    throw Error(quoted(keys.at) + " is not a time of day; write one from 00:00 to 23:59");
  }
  ScheduleEntry parsed{static_cast<float>(*begins), keys.minutes, keys.every, keys.do_, keys.route};
  if (keys.place) {
    parsed.places.insert(parsed.places.begin(), *keys.place);
  }
  if (parsed.activity != Activity::patrol && parsed.places.size() != 1) {
    throw Error(quoted(name_of(parsed.activity)) + " takes one place");
  }
  if (!(parsed.minutes >= 0.0F && parsed.minutes <= minutes_per_day)) {
    throw Error("a timed entry can last at most 1440 minutes");
  }
  if (parsed.every != 0.0F && !(parsed.minutes > 0.0F && parsed.every > parsed.minutes &&
                                parsed.every <= minutes_per_day)) {
    throw Error("a repeating entry needs a length, and a longer period of up to 1440 minutes");
  }
  // GCOVR_EXCL_START: refuses an invalid schedule
  if (parsed.minutes == 0.0F && std::ranges::any_of(earlier, [&](const ScheduleEntry& each) {
        return each.minutes == 0.0F && each.begins == parsed.begins;
      })) {
    throw Error("another untimed entry begins at that time");
  }
  // GCOVR_EXCL_STOP
  if (earlier.size() == max_schedule_entries || parsed.places.size() > max_route_points) {
    throw Error("a schedule has at most 100 entries, and a patrol at most 200 places");
  }
  for (const Vec2 place : parsed.places) {
    check_place(place, {});
  }
  return parsed;
}

}  // namespace

std::vector<ScheduleEntry> read_schedule(std::string_view text,
                                         std::span<const ScheduleEntrySpec> keys,
                                         const std::string& path) {
  std::vector<ScheduleEntry> schedule;
  for (const std::string_view entry : split(text, ";\n")) {
    const std::vector<std::string_view> words = split(entry, " \t\r");
    try {
      if (!words.empty()) {
        schedule.push_back(parse_entry(entry_spec_of(words), schedule));
      }
      // GCOVR_EXCL_START: refuses an invalid schedule
    } catch (const Error& error) {
      constexpr std::size_t max_quote_length = 60;
      const std::string_view written(words.front().begin(), words.back().end());
      throw FieldError(path + ".schedule",
                       std::string("entry ") + std::to_string(schedule.size() + 1) + ", " +
                           quoted(written.substr(0, max_quote_length)) + ": " + error.what());
    }
    // GCOVR_EXCL_STOP
  }
  for (std::size_t index = 0; index < keys.size(); ++index) {
    try {
      schedule.push_back(parse_entry(keys[index], schedule));
      // GCOVR_EXCL_START: refuses an invalid schedule
    } catch (const Error& error) {
      throw FieldError(item_path(path + ".hours", index), error.what());
    }
    // GCOVR_EXCL_STOP
  }
  return schedule;
}

void check_places(std::span<const Vec2> places, double min_count, const std::string& path) {
  check_range(static_cast<double>(places.size()), min_count, max_route_points, path);
  for (const Vec2 place : places) {
    check_place(place, path);
  }
}

std::vector<ScheduleEntry> check_routine(std::span<const Vec2> route, std::string_view text,
                                         std::span<const ScheduleEntrySpec> keys,
                                         const std::string& path) {
  check_places(route, 0.0, path + ".route");
  std::vector<ScheduleEntry> schedule = read_schedule(text, keys, path);
  // GCOVR_EXCL_START: refuses an invalid schedule
  const std::size_t in_text = schedule.size() - keys.size();
  for (std::size_t index = 0; route.empty() && index < schedule.size(); ++index) {
    if (schedule[index].places.empty()) {
      const std::string cause = "a patrol needs places of its own, or the NPC's 'route'";
      throw index < in_text
          ? FieldError(path + ".schedule",
                       std::string("entry ") + std::to_string(index + 1) + ": " + cause)
          : FieldError(item_path(path + ".hours", index - in_text), cause);
    }
  }
  // GCOVR_EXCL_STOP
  return schedule;
}

}  // namespace lockstep
