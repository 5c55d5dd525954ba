#include <fmt/format.h>

#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/outputs.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/cli/run_warnings.h"
#include "tools/app/report/json.h"
#include "tools/app/report/metrics_report.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {
namespace {

Status record(const Invocation& invocation) {
  const Scenario scenario = with_run_options(scenario_of(invocation), invocation);
  const Destination destination = output_of(invocation, FileKind::recording, files_of(scenario));
  const std::string name = destination.path.string();
  catch_interrupts();
  OutputFile file(destination);
  Progress progress("recording", scenario.ticks);
  RunWarnings warnings(&invocation.game);
  const auto keep_going = [&](Tick tick, const Observation& seen) {
    warnings.observe(tick, seen);
    progress.advance();
    return !interrupted();
  };
  RecordResult outcome;
  try {
    // The recorded run is the first of this process, as it is in a replay.
    outcome = record_scenario(invocation.game, scenario, file, keep_going, throw_if_interrupted);
  } catch (const Error& error) {
    if (!file.is_published()) {
      try_to_start(invocation);
      throw;
    }
    throw Error(fmt::format("{}\nThe run up to there is kept: {}", error.what(),
                            invocation.suggest({scenario.program ? "view" : "replay", name})));
  }
  progress.clear();
  const Tick ticks = outcome.ticks;
  const bool whole = ticks >= scenario.ticks;
  if (scenario.program) {
    std::ranges::for_each(outcome.warnings, log_warning);
  }
  std::ranges::for_each(outcome.failures, log_warning);
  invocation.report(
      {Value::Record{entry("file", name), entry("seed", scenario.spec.seed), entry("ticks", ticks),
                     entry("failed_expectations", outcome.failures),
                     entry("metrics", metrics_json(outcome.summary))}},
      fmt::format("{}  recorded {} ({:.2f} s) with seed {}{}\n", name, count_text(ticks, "tick"),
                  outcome.rate.to_seconds(ticks), scenario.spec.seed,
                  whole ? "" : ", until interrupted"));
  return whole ? Status::passed : Status::interrupted;
}

}  // namespace

Command record_command() {
  return {"record",
          "Run a scenario and record it",
          "scenarios/first.toml -o run.replay --seed 7",
          {{"SCENARIO", "", "A TOML scenario", true},
           options::output("The recording to write"),
           {"--seed", "N", "Use this seed instead of the scenario's"},
           options::seconds(),
           options::random(),
           options::set(),
           options::program_timeout(),
           options::force(),
           options::json()},
          record};
}

}  // namespace lockstep
