#pragma once

#include "replayer/text/unpacked_file.h"
#include "tools/app/traces/speed_trace.h"

namespace lockstep {

/// Measures SUMO's floating car data (`sumo --fcd-output`). Its vehicles are of the kind `traffic`,
/// and their types are classes.
TraceMetrics measure_fcd(UnpackedFile& file, const TraceOptions& options);

}  // namespace lockstep
