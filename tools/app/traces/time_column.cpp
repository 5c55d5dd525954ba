#include "tools/app/traces/time_column.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "core/base/error.h"

namespace lockstep {
namespace {

constexpr double day = 24.0 * 3600.0;  ///< s
/// s; shorter than any logger's, and longer than a minute that is written in days
constexpr double min_likely_period = 9e-4;
constexpr double max_likely_period = 60.0;  ///< s

/// Returns the unit in which a count since 1970 is a date from 1992 to 2103. At most one fits.
std::optional<Unit> epoch_unit(long double count) {
  for (const Unit unit : {Unit{"s"}, {"ms", 1e-3L}, {"us", 1e-6L}, {"ns", 1e-9L}}) {
    if (count * unit.scale >= 7e8 && count * unit.scale < 4.2e9) {
      return unit;
    }
  }
  return std::nullopt;
}

}  // namespace

TimeColumn::TimeColumn(const TraceOptions& options) : clock_{.date = options.date_format} {
  if (options.time_unit) {
    read_unit(fmt::format("--time-unit ({})", *options.time_unit));
    unit_from_ = unit_from_ == "file" ? "option" : unit_from_;
  }
}

void TimeColumn::read_unit(std::string_view heading) {
  if (const auto unit = unit_from_ == "option" ? std::nullopt : time_unit_in(heading)) {
    unit_ = *unit;
    unit_from_ = "file";
    clock_.minutes_first = unit->name == "mm:ss";
  }
}

long double TimeColumn::seconds(const std::string& cell, std::optional<long double> last,
                                NumberReader& numbers) {
  const bool is_first = std::exchange(is_first_, false);
  if (cell.find(':') != std::string::npos) {
    if (std::optional<long double> time = parse_clock_time(cell, clock_)) {
      unit_.name = "h:mm:ss";
      unit_from_ = "file";
      if (*time < day && last && *last >= 0) {
        *time += day * std::floor(*last / day);
        *time += *last - *time > day / 2 ? day : 0.0;
      }
      return *time;
    }
  } else if (const auto count = numbers.number<long double>(cell, true)) {
    if (const auto unit = is_first && unit_from_ == "default" ? epoch_unit(*count) : std::nullopt) {
      unit_ = *unit;
      unit_from_ = "epoch";
    }
    if (std::abs(*count * unit_.scale) >= max_trace_time) {
      throw Error(fmt::format(
          "the time '{}' is over 3,000 years in {}; give its unit with --time-unit ms, us or ns",
          cell, unit_.name));
    }
    return *count * unit_.scale;
  }
  throw Error(
      fmt::format("'{:.40}' is not a time: expected a number with the file's decimal mark, "
                  "h:mm:ss, or 2024-01-31 08:30:00; other dates need --date-format, such as "
                  "%d/%m/%Y or %m/%d/%Y",
                  cell));
}

void TimeColumn::check_period(double period, const std::string& heading) const {
  if (unit_from_ == "default" && period < min_likely_period) {
    throw Error(
        fmt::format("most samples are under 1 ms apart, so '{}' may be in days, as a spreadsheet "
                    "counts; format it as a date and time, or give its unit with --time-unit",
                    heading));
  }
  if ((unit_from_ == "default" || unit_from_ == "epoch") && period > max_likely_period) {
    throw Error(
        fmt::format("if '{}' is in {}, most samples are {:g} s apart; give the time's unit with "
                    "--time-unit s, ms, us or ns",
                    heading, unit_.name, period));
  }
}

}  // namespace lockstep
