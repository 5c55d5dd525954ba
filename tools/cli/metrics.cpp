#include "replayer/metrics.h"

#include "tools/cli/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/replaying.h"
#include "tools/report/metrics_report.h"
#include "tools/report/recording_report.h"
#include "tools/scenario/fcd_trace.h"

namespace lockstep {
namespace {

struct Measured {
  Summary summary;
  Status status = Status::passed;
};

Measured measure_recording(const Invocation& invocation, const std::filesystem::path& file) {
  if (!invocation.has("--set")) {
    if (std::optional<Summary> stored = stored_summary(Reader(file).read_to_end())) {
      return {std::move(*stored)};
    }
  }
  Metrics metrics;
  const ReplayResult result = simulate(invocation, file, [&](const Run& run, ByteView /*input*/) {
    metrics.observe(run.tick(), run.observation());
  });
  return {metrics.summary(), vouch_for("the metrics", invocation, file, result)};
}

Measured measure_speeds(const Invocation& invocation, const std::filesystem::path& file) {
  if (invocation.has("--set")) {
    throw Error("--set: a speed trace runs no simulation, so it has no tuning");
  }
  const TraceOptions options{invocation.text("--time-column"), invocation.text("--speed-column"),
                             invocation.text("--id-column"), invocation.text("--kind-column"),
                             invocation.text("--unit")};
  const bool fcd = is_fcd(file);
  if (fcd && (options.time || options.speed || options.id || options.kind || options.unit)) {
    throw Error(file.string() +
                ": SUMO's FCD has its own columns and units; leave those options out");
  }
  const TraceMetrics trace = fcd ? measure_fcd(file) : measure_trace(file, options);
  for (const std::string& note : trace.notes) {
    log_info(note);
  }
  return {trace.summary};
}

Status measure(const Invocation& invocation) {
  const std::filesystem::path file = *invocation.text("FILE");
  const Measured measured = names_a_recording(file) ? measure_recording(invocation, file)
                                                    : measure_speeds(invocation, file);
  invocation.report(metrics_json(measured.summary), metrics_text(measured.summary));
  return measured.status;
}

}  // namespace

Command metrics_command() {
  return {"metrics",
          "Measure smoothness, flow and safety of a recording, a CSV speed trace or SUMO's FCD",
          "run.replay",
          {{"FILE", "", "A recording, a CSV file with time and speed columns, or FCD XML", true},
           {"--time-column", "NAME", "CSV: the column of times, if it is not found"},
           {"--speed-column", "NAME", "CSV: the column of speeds, if it is not found"},
           {"--id-column", "NAME", "CSV: the column that tells vehicles apart, or none"},
           {"--kind-column", "NAME", "CSV: the column to group vehicles by, or none"},
           {"--unit", "UNIT", "CSV: m/s, km/h or mph (default: as the header says, else m/s)"},
           options::set(),
           options::json()},
          measure};
}

}  // namespace lockstep
