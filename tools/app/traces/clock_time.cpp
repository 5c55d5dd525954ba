#include "tools/app/traces/clock_time.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <initializer_list>

namespace lockstep {
namespace {

/// Reads a text from front to back, mostly with `strptime`.
struct TimeParser {
  const char* rest;
  const char* end;
  std::tm fields{};

  /// Takes the first of the formats that matches, and returns whether one did.
  bool take(std::initializer_list<const char*> formats) {
    return std::ranges::any_of(formats, [&](const char* format) {
      std::tm tried = fields;
      const char* after = strptime(rest, format, &tried);
      // %Y takes any number of digits, and 01/02/03 is not in the year 1.
      const bool matches = after != nullptr && 1900 + tried.tm_year >= 1000;
      *this = matches ? TimeParser{after, end, tried} : *this;
      return matches;
    });
  }

  /// Takes a count of days or hours, which has no upper bound, if one of the formats follows it.
  std::optional<int> take_count(std::initializer_list<const char*> formats) {
    std::uint16_t count = 0;
    const auto [after, error] = std::from_chars(rest, end, count);
    TimeParser tried{after, end, fields};
    const bool matches = error == std::errc{} && tried.take(formats);
    *this = matches ? tried : *this;
    return matches ? std::optional<int>(count) : std::nullopt;
  }

  /// Takes the fraction of a second, which `strptime` has no format for.
  std::optional<double> take_fraction() {
    double fraction = 0.0;
    const auto [after, error] = std::from_chars(rest, end, fraction, std::chars_format::fixed);
    const bool matches = *rest == '.' && error == std::errc{};
    rest = matches ? after : rest;
    return matches ? std::optional(fraction) : std::nullopt;
  }
};

}  // namespace

std::optional<long double> parse_clock_time(std::string_view text, const ClockFormat& format) {
  std::string plain(text);
  std::replace(std::ranges::find(plain, ':'), plain.end(), ',', '.');
  TimeParser parser{plain.c_str(), plain.c_str() + plain.size(), {.tm_mday = 1, .tm_year = 70}};
  std::tm& time = parser.fields;
  parser.take({"%a, ", "%a "});
  const bool has_date =
      format.date
          ? parser.take({format.date->c_str()})
          : parser.take({"%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d-%b-%Y", "%d-%b-%y",
                         "%d/%b/%Y", "%d %b %Y", "%Y-%b-%d", "%b %d, %Y", "%b %d %Y", "%b %d"});
  if (has_date && !parser.take({"T", "t", ", ", " at "}) && *parser.rest != ' ') {
    return std::nullopt;
  }
  parser.take({" "});
  // With a leading zero, 09:15:00:25 is a timecode rather than nine days.
  std::optional<int> days;
  if (!has_date && !(plain.starts_with('0') && plain.find(':') == 2)) {
    days = parser.take_count({":%T", ".%T", "-%T", "d %T", " day, %T", " days, %T", " days %T"});
  }
  const std::optional<int> hours = days ? time.tm_hour : parser.take_count({":%M:%S"});
  if (!hours && (has_date || !parser.take({"%M:%S"}))) {
    return std::nullopt;
  }
  const std::optional<double> fraction = parser.take_fraction();
  const int hour = hours && parser.take({" AM", " am"})   ? *hours % 12
                   : hours && parser.take({" PM", " pm"}) ? *hours % 12 + 12
                                                          : hours.value_or(0);
  parser.take({" GMT", " UTC", "z"});
  parser.take({" %z"});
  if (has_date && time.tm_year == 70) {
    parser.take({" %Y", " %Z %Y"});  // as in "Tue Mar 05 09:15:00 CET 2024"
  }
  const auto date = std::chrono::year(1900 + time.tm_year) / (time.tm_mon + 1) / time.tm_mday;
  if (parser.rest != parser.end || !date.ok() || time.tm_sec > 59 ||
      !(hours || fraction || format.minutes_first)) {
    return std::nullopt;
  }
  const auto whole = std::chrono::sys_days(date).time_since_epoch() +
                     std::chrono::days(days.value_or(0)) + std::chrono::hours(hour) +
                     std::chrono::minutes(time.tm_min) +
                     std::chrono::seconds(time.tm_sec - time.tm_gmtoff);
  return static_cast<long double>(whole.count()) + fraction.value_or(0.0);
}

}  // namespace lockstep
