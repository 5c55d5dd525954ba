#pragma once

#include "replayer/text/unpacked_file.h"
#include "tools/app/traces/speed_trace.h"

namespace lockstep {

/// Measures a table of times and speeds, a row at a time.
TraceMetrics measure_csv_trace(UnpackedFile& file, const TraceOptions& options);

}  // namespace lockstep
