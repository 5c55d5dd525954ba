#include "replayer/metrics.h"

#include "tools/cli/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/replaying.h"
#include "tools/report/metrics_report.h"
#include "tools/report/recording_report.h"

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

Status measure(const Invocation& invocation) {
  const std::filesystem::path file = *invocation.text("FILE");
  const Measured measured = measure_recording(invocation, file);
  invocation.report(metrics_json(measured.summary), metrics_text(measured.summary));
  return measured.status;
}

}  // namespace

Command metrics_command() {
  return {"metrics",
          "Measure smoothness, flow and safety of a recording or a CSV speed trace",
          "run.replay",
          {{"FILE", "", "A recording, or a CSV file with time and speed columns", true},
           options::set(),
           options::json()},
          measure};
}

}  // namespace lockstep
