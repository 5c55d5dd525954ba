#pragma once

#include "tools/app/traces/clock_time.h"
#include "tools/app/traces/trace_columns.h"

namespace lockstep {

/// Converts the cells of a trace's time column to seconds. Its errors have no file or line.
class TimeColumn {
 public:
  explicit TimeColumn(const TraceOptions& options);

  /// Takes the unit from a heading, unless the user gave one.
  void read_unit(std::string_view heading);

  /// Returns a cell's seconds. `last` is the vehicle's last time, for clocks that pass midnight.
  long double seconds(const std::string& cell, std::optional<long double> last,
                      NumberReader& numbers);

  /// Throws if the usual seconds between samples show that an unstated unit was taken wrongly.
  void check_period(double period, const std::string& heading) const;

  [[nodiscard]] std::string_view unit() const { return unit_.name; }
  [[nodiscard]] std::string_view unit_from() const { return unit_from_; }

 private:
  Unit unit_{"s"};
  std::string_view unit_from_ = "default";  ///< as in `TraceReading`
  ClockFormat clock_;
  bool is_first_ = true;
};

}  // namespace lockstep
