#include "tools/app/traces/speed_trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/text.h"
#include "replayer/metrics/smoothness.h"
#include "tools/app/scenario/text_file.h"
#include "tools/app/traces/clock_time.h"

namespace lockstep {
namespace {

constexpr std::size_t max_title_rows = 200;
constexpr std::size_t max_lines_per_row = 100;
constexpr std::size_t max_row_bytes = 100'000;  ///< bytes, and also of all the title rows
constexpr double min_period = 1e-6;             ///< s
/// s; shorter than any logger's, and longer than a minute that is written in days
constexpr double suspect_period = 9e-4;
constexpr double day = 24.0 * 3600.0;  ///< s

bool is_missing(std::string_view cell) {
  return cell.empty() || cell == "-" || same_name(cell, "na") || same_name(cell, "n/a") ||
         same_name(cell, "#n/a") || same_name(cell, "nan") || same_name(cell, "null");
}

class TraceReader {
 public:
  TraceReader(const std::filesystem::path& path, const TraceOptions& options)
      : file_(path), options_(options) {}

  TraceMetrics measure() {
    find_header();
    while (const std::optional<Cells> row = next_row()) {
      located([&] { take(*row); });
    }
    const std::string name = file_.path().string();
    if (intervals_ == 0) {
      throw Error(name + ": no vehicle has two samples, so there is nothing to measure" +
                  (columns_.id ? "; if the id only numbers the rows, add --id-column none" : ""));
    }
    if (!time_unit_stated_ && suspect_intervals_ > intervals_ / 2) {
      throw Error(
          fmt::format("{0}: most samples are under 1 ms apart, so '{1}' may be in days, as a "
                      "spreadsheet counts; "
                      "format it as a date and time, or if it is in seconds, call it '{1} (s)'",
                      name, header_[columns_.time]));
    }
    TraceMetrics result{{accumulators_.groups()}};
    result.notes.push_back(fmt::format(
        "{}: time from '{}', speed from '{}' in {}{}", name, header_[columns_.time],
        header_[columns_.speed], speed_unit_ ? speed_unit_->name : "m/s (assumed; see --unit)",
        columns_.id ? fmt::format(", vehicles by '{}'", header_[*columns_.id]) : ""));
    if (without_speed_ > 0) {
      result.notes.push_back(
          fmt::format("{}: rows left out for having no speed: {}", name, without_speed_));
    }
    return result;
  }

 private:
  struct Vehicle {
    SpeedDifferentiator track;
    std::optional<double> time;
    double days_passed = 0.0;  ///< s, for clock times that go past midnight
  };

  template <class Action>
  void located(Action&& action) {
    try {
      action();
    } catch (const Error& error) {
      throw Error(
          fmt::format("{}:{}: {}", file_.path().string(), file_.line_number(), error.what()));
    }
  }

  static std::optional<Cells> cells_of(std::string_view row, char delimiter) {
    if (row.size() > max_row_bytes) {
      throw Error("the row is longer than 100,000 bytes, which is the limit");
    }
    return split_cells(row, delimiter);
  }

  void find_header() {
    std::optional<std::string> line;
    std::size_t passed = 0;
    while (header_.empty() && file_.line_number() < max_title_rows && passed <= max_row_bytes &&
           (line = file_.next_line())) {
      passed += line->size();
      for (const char delimiter : {'\t', ';', ',', '|'}) {
        located([&] { try_header(cells_of(*line, delimiter).value_or(Cells{}), delimiter); });
      }
    }
    if (header_.empty()) {
      throw Error(fmt::format(
          "{}: is neither a recording nor a CSV file with a header that has the columns '{}' and "
          "'{}'; --time-column and --speed-column name others",
          file_.path().string(), options_.time.value_or("time"), options_.speed.value_or("speed")));
    }
  }

  void try_header(const Cells& row, char delimiter) {
    if (const auto columns = header_.empty() ? find_columns(row, options_) : std::nullopt) {
      header_ = row;
      columns_ = *columns;
      delimiter_ = delimiter;
      read_units(row[columns_.time], row[columns_.speed]);
    }
  }

  void read_units(const std::string& time, const std::string& speed) {
    if (const auto unit = time_unit_in(time)) {
      time_unit_ = *unit;
      time_unit_stated_ = true;
    }
    if (const auto unit =
            speed_unit_in(options_.unit ? fmt::format("--unit ({})", *options_.unit) : speed)) {
      speed_unit_ = unit;
    }
  }

  /// Returns the next row that is not blank.
  std::optional<Cells> next_row() {
    while (std::optional<std::string> line = file_.next_line()) {
      if (line->starts_with("# ")) {
        continue;
      }
      const std::size_t first = file_.line_number();
      std::optional<Cells> row;
      located([&] { row = cells_of(*line, delimiter_); });
      while (!row) {
        const std::optional<std::string> more = file_.next_line();
        if (!more || file_.line_number() > first + max_lines_per_row ||
            line->size() + more->size() > max_row_bytes) {
          throw Error(fmt::format("{}:{}: a quote is never closed, or text follows its end",
                                  file_.path().string(), first));
        }
        row = split_cells(line->append("\n").append(*more), delimiter_);
      }
      while (!row->empty() && row->back().empty()) {
        row->pop_back();
      }
      if (!row->empty()) {
        row->resize(std::max(row->size(), header_.size()));
        return row;
      }
    }
    return std::nullopt;
  }

  void take(const Cells& row) {
    if (row.size() > header_.size()) {
      throw Error(fmt::format(
          "the row has {} cells and the header {}; decimal commas need semicolons between cells",
          row.size(), header_.size()));
    }
    const std::string& cell = row[columns_.speed];
    if (row == header_) {
      return;  // files joined end to end
    }
    if (is_missing(cell)) {
      ++without_speed_;
      return;
    }
    const std::optional<double> speed = numbers_.number(cell, false);
    if (!speed && vehicles_.empty() &&
        row[columns_.time].find_first_of("0123456789") == std::string::npos) {
      // A row of units, in which the time may have none.
      const std::string& time = row[columns_.time];
      read_units(is_missing(time) ? "" : fmt::format("({})", time), fmt::format("({})", cell));
      return;
    }
    const double scale = speed_unit_ ? speed_unit_->scale : 1.0;
    if (!speed || std::abs(*speed * scale) > max_trace_speed) {
      throw Error(
          fmt::format("'{:.40}' is not a speed: expected a number below 1000 m/s, with the "
                      "same decimal mark as the rest of the file",
                      cell));
    }
    add(row, *speed * scale);
  }

  void add(const Cells& row, double speed) {
    const auto label = [&](std::optional<std::size_t> column, std::string_view otherwise) {
      return column ? std::string_view(row[*column]) : otherwise;
    };
    if (columns_.id && row[*columns_.id].empty()) {
      throw Error("the row has no id, so its vehicle is not known");
    }
    Vehicle& vehicle = vehicles_[std::string(label(columns_.id, ""))];
    if (vehicles_.size() > max_trace_vehicles) {
      throw Error(
          "there are more than 250,000 vehicles, which is the limit; is --id-column right?");
    }
    const double time = time_of(row[columns_.time], vehicle);
    if (vehicle.time && time - *vehicle.time < min_period) {
      throw Error(
          fmt::format("the time '{}' is not after the vehicle's last; sort the rows by "
                      "time, and tell vehicles apart with --id-column",
                      row[columns_.time]));
    }
    intervals_ += vehicle.time ? 1 : 0;
    if (vehicle.time && time - *vehicle.time < suspect_period &&
        row[columns_.time].find(':') == std::string::npos) {
      ++suspect_intervals_;
    }
    vehicle.time = time;
    accumulators_
        .of(folded_name(label(columns_.kind, "traffic")), folded_name(label(columns_.class_, "")))
        .add(vehicle.track.add(time, speed), {.time = time, .line = file_.line_number()});
    if (accumulators_.size() > max_trace_groups) {
      throw Error("there are more than 1000 kinds and classes; is --kind-column right?");
    }
  }

  double time_of(const std::string& cell, Vehicle& vehicle) {
    if (cell.find(':') == std::string::npos) {
      if (const std::optional<double> number = numbers_.number(cell, true)) {
        return *number * time_unit_.scale;
      }
    } else if (const auto clock = parse_clock_time(cell, time_unit_.name == "mm:ss")) {
      if (*clock < day && vehicle.time &&
          *vehicle.time - (*clock + vehicle.days_passed) > day / 2) {
        vehicle.days_passed += day;
      }
      return *clock + vehicle.days_passed;
    }
    throw Error(
        fmt::format("'{:.40}' is not a time: expected a number with the file's decimal "
                    "mark, h:mm:ss, or 2024-01-31 08:30:00",
                    cell));
  }

  TextFile file_;
  const TraceOptions& options_;
  Cells header_;
  TraceColumns columns_;
  char delimiter_ = ',';
  Unit time_unit_{"s"};
  bool time_unit_stated_ = false;
  std::optional<Unit> speed_unit_;
  NumberReader numbers_;
  std::unordered_map<std::string, Vehicle> vehicles_;
  MetricGroups accumulators_;
  std::uint64_t intervals_ = 0;
  std::uint64_t suspect_intervals_ = 0;
  std::uint64_t without_speed_ = 0;
};

}  // namespace

TraceMetrics measure_trace(const std::filesystem::path& path, const TraceOptions& options) {
  return TraceReader(path, options).measure();
}

}  // namespace lockstep
