#include "replayer/metrics/metrics.h"

#include <fmt/format.h>

#include "replayer/frames/stored_source.h"
#include "replayer/metrics/stored_summary.h"
#include "replayer/playback/saved_ring.h"
#include "replayer/traces/trace_lines.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/piped_input.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/results/report_files.h"
#include "tools/app/report/json.h"
#include "tools/app/report/metrics_report.h"
#include "tools/app/traces/speed_trace.h"

namespace lockstep {
namespace {

struct Measured {
  MetricSummary summary;
  Status status = Status::passed;
  std::optional<TraceReading> reading{};  ///< of a speed trace
  TickRate rate{};                        ///< of anything else
};

Measured measure_recording(const Invocation& invocation, const std::filesystem::path& file) {
  const std::unique_ptr<StoredSource> run =
      open_stored_run(invocation.game, file, {.measures_entities = true});
  // A golden stores too few of them.
  if (!invocation.has("--set") && !run->header().is_compact) {
    if (std::optional<MetricSummary> stored = stored_summary(run->read_to_end())) {
      std::ranges::for_each(run->notes(), log_info);
      return {std::move(*stored),
              warn_if_incomplete(file, run->read_to_end(), run->header().rate),
              {},
              run->header().rate};
    }
  }
  const Game& game = invocation.game;
  Metrics metrics = run->header().is_ring
                        ? ring_metrics(run->header(), game)
                        : Metrics(game, scenario_from_recording(file, game).metrics);
  const ReplayResult result = simulate(invocation, file, [&](FrameSource& source) {
    metrics.observe(source.frame().tick, source.observation());
  });
  return {metrics.summary(),
          warn_if_incomplete("the metrics", invocation, file, result),
          {},
          run->header().rate};
}

Measured measure_speeds(const Invocation& invocation, const std::filesystem::path& file) {
  if (invocation.has("--set")) {
    throw Error("--set: a speed trace runs no simulation, so it has no tuning");
  }
  const TraceOptions options{invocation.text("--time-column"), invocation.text("--speed-column"),
                             invocation.text("--id-column"),   invocation.text("--kind-column"),
                             invocation.text("--unit"),        invocation.text("--time-unit"),
                             invocation.text("--date-format"), invocation.number("--max-gap")};
  if (options.max_gap && *options.max_gap <= 0.0) {
    throw Error("--max-gap: expected a number of seconds above 0");
  }
  const TraceMetrics trace = measure_trace(file, options);
  for (const std::string& note : trace.notes) {
    log_info(note);
  }
  for (const std::string& warning : trace.warnings) {
    log_warning(warning);
  }
  return {trace.summary, Status::passed, trace.reading};
}

std::string reading_text(const TraceReading& reading) {
  std::string text = fmt::format(
      "Time in {}{}, speed in {}{}.", reading.time_unit,
      reading.time_unit_from == "epoch"     ? " since 1970"
      : reading.time_unit_from == "default" ? " (assumed; see --time-unit)"
                                            : "",
      reading.speed_unit, reading.speed_unit_from == "default" ? " (assumed; see --unit)" : "");
  if (reading.gaps + reading.teleports > 0) {
    text += fmt::format(" Left out: gaps {}, teleports {}.", reading.gaps, reading.teleports);
  }
  return text;
}

void print_measured(const Invocation& invocation, const Measured& measured) {
  Value json = metrics_json(measured.summary);
  const auto look_at = [&](const SampleLocation& moment) {
    return fmt::format("{} --tick {} --entity {}",
                       suggest_view_command(invocation, {*invocation.text("FILE")}),
                       measured.rate.to_ticks(moment.time), index_of(*moment.entity));
  };
  std::string text =
      measured.reading ? metrics_text(measured.summary) : metrics_text(measured.summary, look_at);
  if (measured.reading) {
    // Inside each kind, because scripts take every key of the outer object for a kind.
    for (auto& [name, kind] : std::get<Value::Record>(json.held)) {
      std::get<Value::Record>(kind.held).push_back(entry("trace", *measured.reading));
    }
    text += "\n" + reading_text(*measured.reading) + "\n";
  }
  invocation.report(json, text);
}

/// For a recording, adds the level's scenery for the map, and a clip of the hardest braking.
void illustrate(ReportItem& item, const Invocation& invocation) {
  const Game& game = invocation.game;
  const Header header = Reader(item.name).header();
  item.scenery = recorded_scenery(item.name, game, invocation.overrides());
  const std::optional<ClipFocus> focus = worst_moment(item.head[0], header.rate);
  if (focus && !invocation.has("--set")) {
    item.clip = make_clip(*focus, recorded_frames(game, item.name));
  } else if (focus && header.first_tick == 0) {
    Scenario scenario = scenario_from_recording(item.name, game);
    scenario.spec.overrides = invocation.overrides(scenario.spec.overrides);
    const std::unique_ptr<Runner> runner = local_runner(game);
    item.clip = make_clip(*focus, simulated_frames({*runner, scenario.spec, scenario.ticks,
                                                    [&] { return recorded_inputs(item.name); }}));
  }
}

Report report_of(const std::filesystem::path& file, const Measured& measured) {
  const bool is_complete = measured.status == Status::passed;
  return {"Lockstep metrics",
          file.filename().string(),
          is_complete ? Tone::neutral : Tone::bad,
          {{.name = file,
            .verdict = "measured",
            .headline = measured.reading ? reading_text(*measured.reading)
                        : is_complete
                            ? ""
                            : "These are not the metrics of the whole run as it was recorded.",
            .head = {measured.summary}}}};
}

Status measure(const Invocation& invocation) {
  spool_piped_runs(invocation);
  const std::filesystem::path file = *invocation.text("FILE");
  ReportFiles report(invocation, {file});
  const Measured measured = looks_like_stored_run(file) ? measure_recording(invocation, file)
                                                        : measure_speeds(invocation, file);
  print_measured(invocation, measured);
  report.write(report_of(file, measured), [&](ReportItem& item) {
    if (looks_like_recording(file) && !is_trace(file)) {
      illustrate(item, invocation);
    }
  });
  return measured.status;
}

}  // namespace

Command metrics_command() {
  return {
      "metrics",
      "Print the metrics of a recording or a trace, or the smoothness of CSV speeds or SUMO's FCD",
      "run.replay",
      {{"FILE", "", "A recording, a trace, a CSV file with time and speed columns, or FCD XML",
        true},
       {"--time-column", "NAME", "CSV: the column of times, if it is not found"},
       {"--speed-column", "NAME", "CSV: the column of speeds, or a velocity's as in vx,vy"},
       {"--id-column", "NAME", "CSV: the column that tells vehicles apart, or none"},
       {"--kind-column", "NAME", "CSV: the column to group vehicles by, or none"},
       {"--unit", "UNIT", "CSV: m/s, km/h, mph or ft/s (default: the header's, else m/s)"},
       {"--time-unit", "UNIT", "CSV: s, ms, us, ns, min, h or mm:ss (default: the header's)"},
       {"--date-format", "FORMAT", "CSV: how dates are written, such as %d/%m/%Y"},
       {"--max-gap", "SECONDS", "The longest interval of a trace that is measured across"},
       options::html(),
       options::set(),
       options::json()},
      measure};
}

}  // namespace lockstep
