#include "replayer/metrics/metrics.h"

#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/results/report_files.h"
#include "tools/app/report/metrics_report.h"
#include "tools/app/report/recording_report.h"
#include "tools/app/traces/fcd_trace.h"

namespace lockstep {
namespace {

struct Measured {
  MetricSummary summary;
  Status status = Status::passed;
};

Measured measure_recording(const Invocation& invocation, const std::filesystem::path& file) {
  if (!invocation.has("--set")) {
    if (std::optional<MetricSummary> stored = stored_summary(Reader(file).read_to_end())) {
      return {std::move(*stored)};
    }
  }
  Metrics metrics;
  const ReplayResult result = simulate(invocation, file, [&](FrameSource& source) {
    metrics.observe(source.frame().tick, source.observation());
  });
  return {metrics.summary(), warn_if_incomplete("the metrics", invocation, file, result)};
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

/// For a recording, adds the level's scenery for the map, and a clip of the hardest braking.
void illustrate(ReportItem& item, const Invocation& invocation) {
  Scenario scenario = scenario_from_recording(item.name, invocation.game);
  scenario.spec.overrides = invocation.overrides(scenario.spec.overrides);
  item.scenery = invocation.game.start(scenario.spec)->scenery();
  if (const std::optional<ClipFocus> focus = worst_moment(item.head[0])) {
    item.clip = invocation.has("--set")
                    ? make_clip(*focus, {*local_runner(invocation.game), scenario.spec,
                                         scenario.ticks, scenario.inputs})
                    : make_recorded_clip(*focus, invocation.game, item.name);
  }
}

Report report_of(const std::filesystem::path& file, const Measured& measured) {
  const bool is_complete = measured.status == Status::passed;
  return {"Lockstep metrics",
          file.filename().string(),
          is_complete ? Tone::neutral : Tone::bad,
          {{.name = file,
            .verdict = "measured",
            .headline =
                is_complete ? "" : "These are not the metrics of the whole run as it was recorded.",
            .head = {measured.summary}}}};
}

Status measure(const Invocation& invocation) {
  const std::filesystem::path file = *invocation.text("FILE");
  ReportFiles report(invocation, {file});
  const Measured measured = looks_like_recording(file) ? measure_recording(invocation, file)
                                                       : measure_speeds(invocation, file);
  invocation.report(metrics_json(measured.summary), metrics_text(measured.summary));
  report.write(report_of(file, measured), [&](ReportItem& item) {
    if (looks_like_recording(file)) {
      illustrate(item, invocation);
    }
  });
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
           options::html(),
           options::set(),
           options::json()},
          measure};
}

}  // namespace lockstep
