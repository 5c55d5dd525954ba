#include "core/ai/toolkit/schedule/game_clock.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"

namespace lockstep {
namespace {

constexpr float max_clock_pace = 600.0F;  // minutes a second

/// One or two digits.
std::optional<int> read_digits(std::string_view text) {
  // GCOVR_EXCL_START: refuses a malformed time
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  if (text.empty() || text.size() > 2 || !std::ranges::all_of(text, is_digit)) {
    return std::nullopt;
  }
  // GCOVR_EXCL_STOP
  return (text.size() == 2 ? 10 * (text.front() - '0') : 0) + (text.back() - '0');
}

}  // namespace

std::optional<double> read_time_of_day(std::string_view text) {
  const std::size_t colon = text.find(':');
  // GCOVR_EXCL_START: refuses a malformed time
  if (colon == std::string_view::npos || text.size() != colon + 3) {
    return std::nullopt;
  }
  // GCOVR_EXCL_STOP
  const std::optional<int> hours = read_digits(text.substr(0, colon));
  const std::optional<int> minutes = read_digits(text.substr(colon + 1));
  // GCOVR_EXCL_START: refuses a malformed time
  if (!hours || !minutes || *hours > 23 || *minutes > 59) {
    return std::nullopt;
  }
  // GCOVR_EXCL_STOP
  return *hours * 60 + *minutes;
}

// GCOVR_EXCL_START: refuses an invalid clock
void check_clock(const SetClock& order, const std::string& path) {
  if (order.time && !read_time_of_day(*order.time)) {
    throw FieldError(
        path + ".time",
        "'" + *order.time + "' is not a time of day; write one from \"00:00\" to \"23:59\"");
  }
  check_range(order.pace.value_or(0.0F), 0.0, max_clock_pace, path + ".pace");
}
// GCOVR_EXCL_STOP

Name GameClock::set(const SetClock& order, Tick now) {
  const float pace = order.pace.value_or(setting.value_or(ClockSetting{}).pace);
  const std::optional<double> time =
      order.time ? read_time_of_day(*order.time) : minute_of_day(now);
  // GCOVR_EXCL_START: refuses a setting that `check_clock` would not pass
  if (!time || !(pace >= 0.0F && pace <= max_clock_pace)) {
    return "out_of_range";
  }
  // GCOVR_EXCL_STOP
  const double ahead = *time - minute_of_day(now);
  setting = {now, minutes(now) + ahead + (ahead < 0.0 && now > 0 ? minutes_per_day : 0.0), pace};
  return {};
}

double GameClock::minutes(Tick now) const {
  const ClockSetting last = setting.value_or(ClockSetting{});
  return last.minutes + to_seconds(now - last.at) * last.pace;
}

double GameClock::minute_of_day(Tick now) const {
  const double all = minutes(now);
  return all - minutes_per_day * std::floor(all / minutes_per_day);
}

}  // namespace lockstep
