#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lockstep {

struct ClockFormat {
  bool minutes_first = false;         ///< whether `10:15` is known to be mm:ss, rather than h:mm
  std::optional<std::string> date{};  ///< for `strptime`, in place of the unambiguous formats
};

/// Parses a time of day, an elapsed time or a timestamp, and returns its seconds: since 1970 if it
/// has a date. docs/reference/speed-traces.md lists the forms.
std::optional<long double> parse_clock_time(std::string_view text, const ClockFormat& format);

}  // namespace lockstep
