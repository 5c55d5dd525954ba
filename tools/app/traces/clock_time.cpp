#include "tools/app/traces/clock_time.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <initializer_list>
#include <string>

namespace lockstep {
namespace {

/// Reads a text from front to back, mostly with `strptime`.
struct TimeParser {
  const char* rest;
  const char* end;
  std::tm fields{};

  /// Takes the first of the formats that matches, and returns whether one did.
  bool take(std::initializer_list<const char*> formats) {
    for (const char* format : formats) {
      std::tm tried = fields;
      if (const char* after = strptime(rest, format, &tried)) {
        fields = tried;
        rest = after;
        return true;
      }
    }
    return false;
  }

  /// Takes `h:mm:ss`. Not by %H, because an elapsed time may be longer than a day.
  bool take_hours_to_seconds() {
    std::uint16_t hours = 0;
    const auto [after, error] = std::from_chars(rest, end, hours);
    TimeParser tried{after, end, fields};
    if (error != std::errc{} || !tried.take({":%M:%S"})) {
      return false;
    }
    *this = tried;
    fields.tm_hour = hours;
    return true;
  }

  /// Takes the fraction of a second, which `strptime` has no format for.
  std::optional<double> take_fraction() {
    double fraction = 0.0;
    const auto [after, error] = std::from_chars(rest, end, fraction, std::chars_format::fixed);
    if (*rest != '.' || error != std::errc{}) {
      return std::nullopt;
    }
    rest = after;
    return fraction;
  }
};

}  // namespace

std::optional<double> parse_clock_time(std::string_view text, bool minutes_first) {
  std::string plain(text);
  std::ranges::transform(plain, plain.begin(), [](char each) {
    return each == ','                  ? '.'
           : each >= 'a' && each <= 'z' ? static_cast<char>(each - 'a' + 'A')
                                        : each;
  });
  TimeParser parser{plain.c_str(), plain.c_str() + plain.size()};
  std::tm& time = parser.fields;
  std::chrono::sys_days date{};
  // %Y takes any number of digits, and 01/02/03 is not in the year 1.
  const bool has_date = plain.find_first_of("-/") == 4 && parser.take({"%Y-%m-%d", "%Y/%m/%d"});
  if (has_date) {
    const auto day = std::chrono::year(1900 + time.tm_year) / (time.tm_mon + 1) / time.tm_mday;
    if (!day.ok() || (*parser.rest != 'T' && *parser.rest != ' ')) {
      return std::nullopt;
    }
    date = day;
    ++parser.rest;
  }
  const bool has_hours = parser.take_hours_to_seconds();
  if (!has_hours && (has_date || !parser.take({"%M:%S"}))) {
    return std::nullopt;
  }
  const std::optional<double> fraction = parser.take_fraction();
  if (has_hours && parser.take({" AM"})) {
    time.tm_hour %= 12;
  } else if (has_hours && parser.take({" PM"})) {
    time.tm_hour = time.tm_hour % 12 + 12;
  }
  parser.take({" %z", " UTC"});
  if (parser.rest != parser.end || time.tm_sec > 59 || !(has_hours || fraction || minutes_first)) {
    return std::nullopt;
  }
  const auto whole = date.time_since_epoch() + std::chrono::hours(time.tm_hour) +
                     std::chrono::minutes(time.tm_min) +
                     std::chrono::seconds(time.tm_sec - time.tm_gmtoff);
  return static_cast<double>(whole.count()) + fraction.value_or(0.0);
}

}  // namespace lockstep
