#pragma once

#include "tools/app/traces/speed_trace.h"
#include "tools/app/traces/trace_file.h"

namespace lockstep {

/// Measures a table of times and speeds, a row at a time.
TraceMetrics measure_csv_trace(TraceFile& file, const TraceOptions& options);

}  // namespace lockstep
