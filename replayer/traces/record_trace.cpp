#include "replayer/traces/record_trace.h"

#include "recorder/pruned_type.h"
#include "recorder/writer.h"

namespace lockstep {

void record_trace(TraceSource& trace, Header header, OutputFile& file,
                  std::optional<Document> failure) {
  header.sections.clear();
  header.observation_type = unused_type();
  Writer writer(file, header);
  Tick records = 0;
  const auto append = [&](const std::string& line) {
    writer.append({records++, {line.begin(), line.end()}});
  };
  append(trace.heading_line());
  while (trace.advance()) {
    append(trace.line());
  }
  writer.finish(trace.read_to_end().summary, std::move(failure));
}

}  // namespace lockstep
