#pragma once

#include "recorder/output_file.h"
#include "replayer/traces/trace_source.h"

namespace lockstep {

/// Writes all frames of a fresh source as a recording: its lines as they were written, without
/// chatter or rollbacks, and its metrics. The file stays open.
void record_trace(TraceSource& trace, Header header, OutputFile& file,
                  std::optional<Document> failure = std::nullopt);

}  // namespace lockstep
