#pragma once

// Measures CSV speed traces, such as those of a data logger or another simulator.

#include <filesystem>
#include <string>
#include <vector>

#include "replayer/metrics/metric_values.h"
#include "tools/app/traces/trace_columns.h"

namespace lockstep {

inline constexpr std::size_t max_trace_groups = 1000;
inline constexpr std::size_t max_trace_vehicles = 250'000;
inline constexpr double max_trace_speed = 1000.0;  ///< m/s

struct TraceMetrics {
  MetricSummary summary;
  std::vector<std::string> notes;  ///< how the file was read, and what was passed over
};

/// Measures a CSV file of speeds, a row at a time. Anything ambiguous or malformed throws an
/// `Error` with the file and the line.
TraceMetrics measure_trace(const std::filesystem::path& path, const TraceOptions& options);

}  // namespace lockstep
