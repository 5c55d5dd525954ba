#pragma once

#include "tools/app/traces/speed_trace.h"
#include "tools/app/traces/trace_file.h"

namespace lockstep {

/// Measures SUMO's floating car data (`sumo --fcd-output`). Its vehicles are of the kind `traffic`,
/// and their types are classes.
TraceMetrics measure_fcd(TraceFile& file, const TraceOptions& options);

}  // namespace lockstep
