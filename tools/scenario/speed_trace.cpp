#include "tools/scenario/speed_trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/error.h"
#include "core/base/text.h"
#include "replayer/smoothness.h"
#include "tools/scenario/text_file.h"

namespace lockstep {
namespace {

constexpr std::size_t most_title_rows = 200;
constexpr std::size_t most_lines_in_row = 100;
constexpr double shortest_period = 1e-6;  ///< s
constexpr double day = 24.0 * 3600.0;     ///< s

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
    TraceMetrics result{{tallies_.groups()}};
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
    SpeedTrack track;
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

  void find_header() {
    std::optional<std::string> line;
    while (header_.empty() && file_.line_number() < most_title_rows && (line = file_.next_line())) {
      for (const char delimiter : {'\t', ';', ',', '|'}) {
        located([&] { try_header(split_cells(*line, delimiter).value_or(Cells{}), delimiter); });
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
    time_unit_ = time_unit_in(time).value_or(time_unit_);
    if (const auto unit =
            speed_unit_in(options_.unit ? fmt::format("--unit ({})", *options_.unit) : speed)) {
      speed_unit_ = unit;
    }
  }

  /// The next row that holds something.
  std::optional<Cells> next_row() {
    while (std::optional<std::string> line = file_.next_line()) {
      if (line->starts_with("# ")) {
        continue;
      }
      const std::size_t first = file_.line_number();
      std::optional<Cells> row = split_cells(*line, delimiter_);
      while (!row) {
        const std::optional<std::string> more = file_.next_line();
        if (!more || file_.line_number() > first + most_lines_in_row) {
          throw Error(fmt::format("{}:{}: a quote is never closed", file_.path().string(), first));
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
      read_units(fmt::format("({})", row[columns_.time]),
                 fmt::format("({})", cell));  // a row of units
      return;
    }
    const double scale = speed_unit_ ? speed_unit_->scale : 1.0;
    if (!speed || std::abs(*speed * scale) > fastest_in_a_trace) {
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
    const double time = time_of(row[columns_.time], vehicle);
    if (vehicle.time && time - *vehicle.time < shortest_period) {
      throw Error(
          fmt::format("the time '{}' is not after the vehicle's last; sort the rows by "
                      "time, and tell vehicles apart with --id-column",
                      row[columns_.time]));
    }
    intervals_ += vehicle.time ? 1 : 0;
    vehicle.time = time;
    tallies_
        .of(folded_name(label(columns_.kind, "traffic")), folded_name(label(columns_.class_, "")))
        .add(vehicle.track.add(time, speed), {.time = time, .line = file_.line_number()});
    if (tallies_.size() > most_trace_groups) {
      throw Error("there are more than 1000 kinds and classes; is --kind-column right?");
    }
  }

  double time_of(const std::string& cell, Vehicle& vehicle) {
    if (cell.find(':') == std::string::npos) {
      if (const std::optional<double> number = numbers_.number(cell, true)) {
        return *number * time_unit_.scale;
      }
    } else if (const auto clock = NumberReader::clock_time(cell, time_unit_.name == "mm:ss")) {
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
  std::optional<Unit> speed_unit_;
  NumberReader numbers_;
  std::map<std::string, Vehicle> vehicles_;
  Tallies tallies_;
  std::uint64_t intervals_ = 0;
  std::uint64_t without_speed_ = 0;
};

}  // namespace

TraceMetrics measure_trace(const std::filesystem::path& path, const TraceOptions& options) {
  return TraceReader(path, options).measure();
}

}  // namespace lockstep
