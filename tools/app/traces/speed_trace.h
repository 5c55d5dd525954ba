#pragma once

// Measures speed traces: the CSV of a data logger or another simulator, and SUMO's FCD.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "replayer/metrics/metric_values.h"

namespace lockstep {

inline constexpr std::size_t max_trace_groups = 1000;
inline constexpr std::size_t max_trace_vehicles = 250'000;
inline constexpr double max_trace_speed = 1000.0;  ///< m/s
inline constexpr double max_trace_time = 1e11;     ///< s, which is 3,000 years

/// The user's options for a trace. Whatever is not given is taken from the file.
struct TraceOptions {
  std::optional<std::string> time{};
  std::optional<std::string> speed{};  ///< a column, or a velocity's columns between commas
  std::optional<std::string> id{};     ///< "none" for no column
  std::optional<std::string> kind{};   ///< "none" for no column
  std::optional<std::string> unit{};   ///< of speed
  std::optional<std::string> time_unit{};
  std::optional<std::string> date_format{};  ///< for `strptime`
  std::optional<double> max_gap{};           ///< s
};

/// How a trace was read. The names of these fields are keys of `lockstep metrics --json`.
struct TraceReading {
  std::string time_unit = "s";
  std::string time_unit_from = "file";  ///< or "option", "epoch" or "default"
  std::string speed_unit = "m/s";
  std::string speed_unit_from = "file";  ///< or "option" or "default"
  std::uint64_t gaps = 0;
  std::uint64_t teleports = 0;
  LOCKSTEP_FIELDS(time_unit, time_unit_from, speed_unit, speed_unit_from, gaps, teleports)
};

struct TraceMetrics {
  MetricSummary summary;
  TraceReading reading{};
  std::vector<std::string> notes{};     ///< which columns were read, and which rows were not
  std::vector<std::string> warnings{};  ///< what bears on the figures, such as gaps
};

/// Measures a CSV or FCD file, plain or gzipped, as it streams by. Anything ambiguous or malformed
/// throws an `Error` with the file and the line.
TraceMetrics measure_trace(const std::filesystem::path& path, const TraceOptions& options);

}  // namespace lockstep
