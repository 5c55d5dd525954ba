#include "tools/app/traces/csv_trace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "replayer/metrics/default_metrics.h"
#include "tools/app/traces/csv_table.h"
#include "tools/app/traces/time_column.h"
#include "tools/app/traces/trace_meter.h"

namespace lockstep {
namespace {

constexpr double min_period = 1e-6;  ///< s

bool is_any_of(std::string_view cell, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view name) { return same_name(cell, name); });
}

bool is_missing(std::string_view cell) {
  return is_any_of(cell, {"", "-", "--", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"});
}

class CsvTraceReader {
 public:
  CsvTraceReader(UnpackedFile& file, const TraceOptions& options)
      : name_(file.path().string()),
        options_(options),
        times_(options),
        table_(file, options),
        meter_(columns_.is_sumo ? TraceMeter::Source::sumo_csv : TraceMeter::Source::logger,
               options.max_gap) {}

  TraceMetrics measure() {
    located([&] {
      if (columns_.is_sumo) {
        read_units("s", "m/s");
      }
      for (const std::size_t column : columns_.speed) {
        read_units(header_[columns_.time], header_[column]);
      }
    });
    while (const std::optional<Cells> row = table_.next_row()) {
      const std::optional<TraceSample> sample = located([&] { return sample_in(*row); });
      if (sample && footer_error_) {
        throw Error(*footer_error_);
      }
      if (sample) {
        located([&] { add(*row, *sample); });
      }
    }
    TraceMetrics result = meter_.finish(name_);
    try {
      check_period();
    } catch (const Error& error) {
      throw Error(footer_error_.value_or(name_ + ": " + error.what()));
    }
    describe(result);
    return result;
  }

 private:
  template <class Action>
  std::invoke_result_t<Action> located(Action action) {
    try {
      return action();
    } catch (const Error& error) {
      throw table_.error(error.what());
    }
  }

  static std::string label(const Cells& row, std::optional<std::size_t> column,
                           const char* otherwise = "") {
    return column ? row[*column] : otherwise;
  }

  void read_units(const std::string& time, const std::string& speed) {
    times_.read_unit(time);
    const auto unit =
        speed_unit_in(options_.unit ? fmt::format("--unit ({})", *options_.unit) : speed);
    if (unit && speed_unit_ && unit->name != speed_unit_->name && columns_.speed.size() > 1) {
      throw Error("the velocity's components are in different units");
    }
    speed_unit_ = unit ? unit : speed_unit_;
  }

  /// Returns nothing for a row that holds no sample: a header, units, a footer or a dropout.
  std::optional<TraceSample> sample_in(const Cells& row) {
    const std::string& time = row[columns_.time];
    const std::string& speed = row[columns_.speed[0]];
    if (row == header_) {
      return std::nullopt;  // files joined end to end
    }
    const bool has_time =
        std::ranges::any_of(time, [](char each) { return each >= '0' && each <= '9'; }) &&
        !same_name(time.substr(0, 5), "total");
    if (!has_time && meter_.vehicle_count() == 0 && !is_missing(speed) &&
        !NumberReader().number(speed)) {
      read_units(is_missing(time) ? "" : fmt::format("({})", time), fmt::format("({})", speed));
      return std::nullopt;
    }
    // A total under the ids would otherwise be one more vehicle.
    const bool is_total = is_any_of(
        *std::ranges::find_if_not(row, &std::string::empty),
        {"total", "totals", "total:", "grand total", "subtotal", "sum", "average", "mean"});
    if (!is_total && has_time && row.size() > header_.size()) {
      throw Error(fmt::format(
          "the row has {} cells and the header {}; decimal commas need semicolons between cells",
          row.size(), header_.size()));
    }
    const bool is_dropout = (!time.empty() && is_missing(time)) ||
                            std::ranges::any_of(columns_.speed, [&](std::size_t column) {
                              return is_missing(row[column]);
                            });
    if (is_total || is_dropout || !has_time) {
      if (!is_total && !is_dropout && !footer_error_) {
        footer_error_ = table_.error(fmt::format("'{:.40}' is not a time", time)).what();
      }
      first_left_out_ = left_out_++ == 0 ? table_.line() : first_left_out_;
      return std::nullopt;
    }
    TraceSample sample{.speed = speed_in(row), .position = position_in(row), .line = table_.line()};
    sample.edge = sumo_edge(label(row, columns_.lane));
    const std::optional<long double> last = meter_.last_time(label(row, columns_.id));
    sample.time = times_.seconds(time, last, numbers_);
    if (last && sample.time - *last < min_period) {
      throw Error(
          fmt::format("the time '{}' is not after the vehicle's last; sort the rows by "
                      "time, and tell vehicles apart with --id-column",
                      time));
    }
    return sample;
  }

  double speed_in(const Cells& row) {
    const double scale = speed_unit_ ? static_cast<double>(speed_unit_->scale) : 1.0;
    std::optional<double> speed;
    for (const std::size_t column : columns_.speed) {
      const std::optional<double> number = numbers_.number(row[column]);
      if (!number || std::abs(*number * scale) > max_trace_speed) {
        throw Error(
            fmt::format("'{:.40}' is not a speed: expected a number below 1000 m/s, with the "
                        "same decimal mark as the rest of the file",
                        row[column]));
      }
      speed = speed ? std::hypot(*speed, *number) : *number;
    }
    return speed.value_or(0.0) * scale;
  }

  [[nodiscard]] std::optional<std::array<double, 3>> position_in(const Cells& row) const {
    std::array<double, 3> position{};
    for (std::size_t axis = 0; axis < columns_.position.size(); ++axis) {
      const std::optional<double> number = NumberReader().number(row[columns_.position[axis]]);
      if (!number || std::abs(*number) > 1e20 || axis == position.size()) {
        return std::nullopt;
      }
      position[axis] = *number;
    }
    return columns_.position.empty() ? std::nullopt : std::optional(position);
  }

  void add(const Cells& row, const TraceSample& sample) {
    if (columns_.id && row[*columns_.id].empty()) {
      throw Error("the row has no id, so its vehicle is not known");
    }
    const std::string class_name = label(row, columns_.class_);
    meter_.add(label(row, columns_.id),
               folded_name(label(row, columns_.kind, default_vehicle_kind)),
               columns_.is_sumo ? class_name : folded_name(class_name), sample);
    if (meter_.vehicle_count() > max_trace_vehicles) {
      throw Error(
          "there are more than 250,000 vehicles, which is the limit; is --id-column right?");
    }
    if (meter_.group_count() > max_trace_groups) {
      throw Error("there are more than 1000 kinds and classes; is --kind-column right?");
    }
  }

  void check_period() const {
    const std::optional<double> period = meter_.period();
    if (!period) {
      throw Error(std::string("no vehicle has two samples, so there is nothing to measure") +
                  (columns_.id ? "; if the id only numbers the rows, add --id-column none" : ""));
    }
    times_.check_period(*period, header_[columns_.time]);
    if (numbers_.is_mark_in_doubt() && *period < 0.011) {
      throw Error(
          "a time such as 1,000 or 1.000 may be one or a thousand; save the times without "
          "thousands separators");
    }
  }

  void describe(TraceMetrics& result) const {
    result.reading.time_unit = times_.unit();
    result.reading.time_unit_from = times_.unit_from();
    result.reading.speed_unit = speed_unit_ ? speed_unit_->name : "m/s";
    result.reading.speed_unit_from = options_.unit ? "option" : speed_unit_ ? "file" : "default";
    Cells speeds;
    for (const std::size_t column : columns_.speed) {
      speeds.push_back(header_[column]);
    }
    result.notes.push_back(fmt::format(
        "{}: time from '{}' in {}, speed from '{}' in {}{}", name_, header_[columns_.time],
        times_.unit(), fmt::join(speeds, "' and '"), result.reading.speed_unit,
        columns_.id ? fmt::format(", vehicles by '{}'", header_[*columns_.id]) : ""));
    if (left_out_ > 0) {
      result.notes.push_back(
          fmt::format("{}: rows left out for having no time or no speed: {}, the first at line {}",
                      name_, left_out_, first_left_out_));
    }
  }

  std::string name_;
  const TraceOptions& options_;
  TimeColumn times_;
  CsvTable table_;
  const Cells& header_ = table_.header();
  const TraceColumns& columns_ = table_.columns();
  TraceMeter meter_;
  std::optional<Unit> speed_unit_;
  NumberReader numbers_;
  std::optional<std::string> footer_error_;  ///< of a row with no time, should a sample follow it
  std::uint64_t left_out_ = 0;
  std::size_t first_left_out_ = 0;  ///< line
};

}  // namespace

TraceMetrics measure_csv_trace(UnpackedFile& file, const TraceOptions& options) {
  return CsvTraceReader(file, options).measure();
}

}  // namespace lockstep
