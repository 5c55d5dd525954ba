#pragma once

// Measures traffic from SUMO's floating car data (FCD) files.

#include <filesystem>

#include "tools/app/traces/speed_trace.h"

namespace lockstep {

/// Whether a file is XML, by its name or its first bytes, and so can only be FCD.
bool is_fcd(const std::filesystem::path& path);

/// Measures SUMO's floating car data (`sumo --fcd-output`), plain or gzipped, as it streams by. Its
/// vehicles are of the kind `traffic`, and their types are classes. Throws an `Error` with the
/// line.
TraceMetrics measure_fcd(const std::filesystem::path& path);

}  // namespace lockstep
