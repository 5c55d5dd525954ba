#include <algorithm>
#include <chrono>

#include "replayer/process/parallel.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/results/gate_report_files.h"
#include "tools/app/cli/results/gate_results.h"
#include "tools/app/cli/suite_options.h"

namespace lockstep {
namespace {

bool allows_state_only(const Invocation& invocation) {
  const std::optional<std::string> allowed = invocation.text("--allow");
  if (allowed && !same_name(*allowed, "state-only")) {
    throw Error("--allow: expected state-only, found '" + *allowed + "'");
  }
  return allowed.has_value();
}

ScenarioResult check_entry(const Invocation& invocation, const SuiteEntry& entry,
                           const TuningOverrides& overrides, Progress& progress) {
  std::vector<std::string> accept{"accept", entry.name};
  if (const std::optional<std::string> root = invocation.text("--root")) {
    accept.insert(accept.end(), {"--root", *root});
  }
  ScenarioResult result{.name = entry.name,
                        .golden = entry.golden,
                        .look = suggest_view_command(invocation, {entry.golden}),
                        // `accept` takes no --set, so it would not renew what --set has changed.
                        .accept = overrides.empty() ? invocation.suggest(accept) : ""};
  if (!entry.scenario) {
    result.check = entry.error.empty() ? GoldenCheck{GoldenStatus::no_scenario}
                                       : GoldenCheck{GoldenStatus::error, {entry.error}};
    return result;
  }
  const auto start = std::chrono::steady_clock::now();
  result.description = entry.scenario->description;
  result.check = check_golden(invocation.game, *entry.scenario, entry.golden, overrides, [&] {
    throw_if_interrupted();
    progress.advance();
  });
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

std::vector<ScenarioResult> check_all(const Invocation& invocation,
                                      const std::vector<SuiteEntry>& suite) {
  const bool state_only_passes = allows_state_only(invocation);
  const TuningOverrides overrides = invocation.overrides();
  std::vector<ScenarioResult> results(suite.size());
  Progress progress("gating", ticks_in(suite));
  for_each_index(suite.size(), invocation.jobs(), [&](std::size_t index) {
    ScenarioResult& result = results[index] =
        check_entry(invocation, suite[index], overrides, progress);
    result.passed = result.check.standing == GoldenStatus::identical ||
                    (result.check.standing == GoldenStatus::state_only && state_only_passes);
    result.reproduce = invocation.suggest(
        with_options({"gate", result.name}, invocation, {"--root", "--set", "--allow"}));
  });
  return results;
}

std::vector<Mutant> mutate(const Invocation& invocation, const std::vector<SuiteEntry>& suite,
                           const Shard& shard) {
  std::vector<Golden> goldens;
  goldens.reserve(suite.size());
  for (const SuiteEntry& entry : suite) {
    LoadedRecording recording = load_recording(entry.golden);
    RunSpec spec = recorded_spec(recording.header, invocation.game);
    goldens.push_back({entry.name, std::move(spec), std::move(recording)});
  }
  // The shortest first: most numbers are caught early, and by the first golden that uses them.
  std::stable_sort(goldens.begin(), goldens.end(), [](const Golden& a, const Golden& b) {
    return a.recording.hashes.size() < b.recording.hashes.size();
  });
  const std::vector<TuningEntry> numbers =
      shard.share_of(tuning_under(invocation.game, invocation.texts("--keys")));
  Progress progress("mutating", numbers.size());
  return try_mutations(invocation.game, numbers, goldens,
                       {invocation.jobs(), throw_if_interrupted, [&] { progress.advance(); }});
}

Status gate(const Invocation& invocation) {
  const bool mutates = invocation.has("--mutate");
  if (mutates ? invocation.has("--set") : invocation.has("--keys")) {
    throw Error(mutates ? "--mutate tries this build's own defaults, so it takes no --set"
                        : "--keys chooses what --mutate tries; add --mutate");
  }
  Shard shard(invocation, "gate", {"--allow", "--mutate", "--keys", "--set"});
  const std::vector<SuiteEntry> whole = suite_of(invocation);
  for (const SuiteEntry& entry : whole) {
    shard.depend_on(entry.name, files_of(std::vector{entry}));
  }
  catch_interrupts();
  JunitFile junit(invocation, files_of(whole));
  ReportFiles report(invocation, files_of(whole));
  // Each mutant runs on every golden, so with `--mutate` each shard must check that all pass.
  const std::vector<SuiteEntry> suite = mutates ? whole : shard.share_of(whole);
  const std::vector<ScenarioResult> results = check_all(invocation, suite);
  GateResults gate_results;
  std::ranges::transform(results, std::back_inserter(gate_results.lines), line_of);
  const Status status = status_of(gate_results.lines);
  if (mutates) {
    gate_results.lines = shard.share_of(gate_results.lines);
    if (status == Status::passed) {
      gate_results.mutants = mutate(invocation, suite, shard);
    }
  }
  report_gate(invocation, gate_results, shard);
  junit.write(gate_results.lines);
  if (report.wanted()) {
    write_gate_reports(report, invocation, suite, results, gate_results.lines);
  }
  return status;
}

}  // namespace

Command gate_command() {
  return {
      "gate",
      "Check every scenario against its golden and its expectations",
      "--junit gate.xml",
      {options::names(),
       options::root(),
       options::junit(),
       options::markdown(),
       options::html(),
       {"--allow", "state-only", "Pass a change of state that no observation shows"},
       {"--mutate", "", "Then change each tuning number, and list those that no golden notices"},
       {"--keys", "PREFIX", "Mutate only this key, or the keys under it", false, true},
       options::set(),
       options::shard(),
       options::jobs(),
       options::json()},
      gate};
}

}  // namespace lockstep
