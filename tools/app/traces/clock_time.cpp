#include "tools/app/traces/clock_time.h"

#include <charconv>
#include <chrono>
#include <ctime>
#include <initializer_list>
#include <string>

namespace lockstep {
namespace {

/// Reads a text from front to back with `strptime`.
struct TimeParser {
  const char* rest;
  std::tm fields{};

  /// Takes the first of the formats that matches, and returns whether one did.
  bool take(std::initializer_list<const char*> formats) {
    for (const char* format : formats) {
      std::tm tried = fields;
      if (const char* end = strptime(rest, format, &tried)) {
        fields = tried;
        rest = end;
        return true;
      }
    }
    return false;
  }
};

/// Removes the fraction of a second, which `strptime` has no format for, and returns it.
std::optional<double> cut_fraction(std::string& text) {
  const std::size_t mark = text.find_first_of(".,", text.find(':'));
  if (mark == std::string::npos) {
    return std::nullopt;
  }
  text[mark] = '.';
  double fraction = 0.0;
  const char* end =
      std::from_chars(&text[mark], text.data() + text.size(), fraction, std::chars_format::fixed)
          .ptr;
  text.erase(mark, end - &text[mark]);
  return fraction;
}

}  // namespace

std::optional<double> parse_clock_time(std::string_view text, bool minutes_first) {
  std::string plain(text);
  const std::optional<double> fraction = cut_fraction(plain);
  TimeParser parser{plain.c_str()};
  std::tm& time = parser.fields;
  std::chrono::sys_days date{};
  bool has_hours = true;
  // %Y takes any number of digits, and 01/02/03 is no year 1.
  if (plain.find_first_of("-/") == 4 &&
      parser.take({"%Y-%m-%dT", "%Y-%m-%dt", "%Y-%m-%d ", "%Y/%m/%dT", "%Y/%m/%d "})) {
    const auto day = std::chrono::year(1900 + time.tm_year) / (time.tm_mon + 1) / time.tm_mday;
    if (!day.ok()) {
      return std::nullopt;
    }
    date = day;
  }
  // Not %H, because an elapsed time may be longer than a day.
  std::uint16_t hours = 0;
  TimeParser after_hours = parser;
  after_hours.rest = std::from_chars(parser.rest, plain.data() + plain.size(), hours).ptr;
  if (after_hours.rest != parser.rest && after_hours.take({":%M:%S"})) {
    parser = after_hours;
  } else if (parser.rest == plain.data() && (fraction || minutes_first) && parser.take({"%M:%S"})) {
    hours = 0;
    has_hours = false;
  } else {
    return std::nullopt;
  }
  if (has_hours && parser.take({" AM", " am"})) {
    hours %= 12;
  } else if (has_hours && parser.take({" PM", " pm"})) {
    hours = hours % 12 + 12;
  }
  parser.take({" %z", " z", " UTC", " utc"});
  if (*parser.rest != '\0') {
    return std::nullopt;
  }
  const auto whole = date.time_since_epoch() + std::chrono::hours(hours) +
                     std::chrono::minutes(time.tm_min) +
                     std::chrono::seconds(time.tm_sec - time.tm_gmtoff);
  return static_cast<double>(whole.count()) + fraction.value_or(0.0);
}

}  // namespace lockstep
