#pragma once

#include <optional>
#include <string_view>

namespace lockstep {

/// Parses a time of day or a timestamp in a trace, and returns its seconds: since 1970 if it has a
/// date. The forms are `h:mm:ss`, with an optional fraction, ISO date, AM or PM, and zone; and
/// `mm:ss`, which needs a fraction or `minutes_first` to be told from `h:mm`.
std::optional<double> parse_clock_time(std::string_view text, bool minutes_first);

}  // namespace lockstep
