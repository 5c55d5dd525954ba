#include <algorithm>
#include <chrono>

#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/goldens/golden_files.h"
#include "tools/app/cli/isolation.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/results/gate_report_files.h"
#include "tools/app/cli/results/gate_results.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/cli/seed_runs.h"
#include "tools/app/cli/suite_options.h"
#include "tools/app/report/recording_report.h"
#include "tools/app/report/replay_report.h"

namespace lockstep {
namespace {

bool allows_state_only(const Invocation& invocation) {
  const std::optional<std::string> allowed = invocation.text("--allow");
  if (allowed && !same_name(*allowed, "state-only")) {
    throw Error("--allow: expected state-only, found '" + *allowed + "'");
  }
  return allowed.has_value();
}

/// Reads `[PLACE.]OLD=NEW`.
Renaming renaming_in(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0 || equals + 1 == text.size() ||
      text[equals - 1] == '.') {
    throw Error("--renamed: expected OLD=NEW or, say, mode.OLD=NEW; found '" + text + "'");
  }
  const std::size_t dot = text.substr(0, equals).find('.');
  const auto read = [&]<class T>(T& out, std::size_t from, std::size_t to) {
    out = from_value<T>({text.substr(from, to - from)}, "--renamed");
  };
  Renaming renaming;
  if (dot != std::string::npos) {
    read(renaming.place, 0, dot);
  }
  read(renaming.from, dot + 1, equals);
  read(renaming.to, equals + 1, text.size());
  return renaming;
}

GoldenOptions golden_options(const Invocation& invocation) {
  GoldenOptions options{invocation.overrides(), allows_state_only(invocation)};
  std::ranges::transform(invocation.texts("--renamed"), std::back_inserter(options.renamings),
                         renaming_in);
  return options;
}

/// Returns the command that shows a golden beside this build's run. Viewing runs no program, so a
/// program's run is recorded first.
std::string look_command(const Invocation& invocation, const SuiteEntry& entry) {
  if (!entry.scenario || !entry.scenario->program) {
    return suggest_view_command(invocation, {entry.golden});
  }
  const std::string now = entry.golden.filename();
  std::vector<std::string> view{"view", now, entry.golden};
  for (const std::string& path : entry.scenario->program->ignore) {
    view.insert(view.end(), {"--ignore", path});
  }
  if (const double epsilon = entry.scenario->program->epsilon; epsilon > 0.0) {
    view.insert(view.end(), {"--epsilon", to_text(epsilon)});
  }
  return invocation.suggest({"record", entry.file, "-o", now}) + " && " + invocation.suggest(view);
}

/// Returns what is known of an entry before it is checked.
ScenarioResult unchecked_result(const Invocation& invocation, const SuiteEntry& entry) {
  const std::string accept =
      invocation.suggest(with_options({"accept", entry.name}, invocation, {"--root"}));
  return {.name = entry.name,
          .description = entry.scenario ? entry.scenario->description : "",
          .check = entry.error.empty() ? GoldenCheck{GoldenStatus::no_scenario}
                                       : GoldenCheck{GoldenStatus::error, {entry.error}},
          .golden = entry.golden,
          .look = look_command(invocation, entry),
          // `accept` takes no --set, so it would not renew what --set has changed.
          .accept = invocation.has("--set") ? "" : accept,
          .blame = entry.scenario && !entry.scenario->program
                       ? suggest_blame_command(invocation, entry.golden)
                       : "",
          .reproduce = invocation.suggest(with_options(
              {"gate", entry.name}, invocation, {"--root", "--set", "--allow", "--renamed"})),
          .rate = entry.scenario ? known_rate(*entry.scenario) : std::nullopt};
}

/// Runs a scenario that failed to its end, as `accept` would record it: the golden's inputs may not
/// suit a changed world. That says whether it is broken or only changed, and how its metrics moved.
void judge_afresh(ScenarioResult& result, const Game& game, const SuiteEntry& entry,
                  const TuningOverrides& overrides) {
  Scenario scenario = *entry.scenario;
  scenario.spec = overridden(scenario.spec, overrides);
  const RecordResult run = play_scenario(game, scenario, throw_if_interrupted);
  GoldenCheck& check = result.check;
  if (check.standing != GoldenStatus::expectation_failed) {
    check.failures = run.failures;
  }
  if (std::optional<MetricSummary> base = golden_metrics(entry.golden)) {
    base->drop_redefined(scenario.metrics);
    result.metrics =
        compare_metrics(*base, run.summary, rules_of(game_of(scenario, game), scenario.metrics));
  }
}

CheckedEntry check_scenario(const Invocation& invocation, const SuiteEntry& entry,
                            const GoldenOptions& options) {
  ScenarioResult result = unchecked_result(invocation, entry);
  const auto start = std::chrono::steady_clock::now();
  GoldenCheck& check = result.check = check_entry(invocation.game, entry, options);
  std::ranges::for_each(check.warnings, log_warning);
  result.passed = check.standing == GoldenStatus::identical ||
                  (check.standing == GoldenStatus::state_only && allows_state_only(invocation));
  if (result.passed) {
    if (const auto mismatch =
            summary_mismatch(summary_path(entry.golden), golden_text(entry.golden))) {
      result.passed = false;
      check.standing = GoldenStatus::stale_summary;
      check.reasons = {*mismatch};
    }
  }
  if (!result.passed && check.standing != GoldenStatus::stale_summary) {
    judge_afresh(result, invocation.game, entry, options.overrides);
  }
  std::optional<ClipFocus> focus;
  if (check.replay && check.replay->divergence) {
    result.floats = float_details(*check.replay, game_of(*entry.scenario, invocation.game));
    focus = focus_of(*check.replay->divergence);
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return {line_of(result), focus};
}

CheckedEntry unanswered(ScenarioResult result, const Outcome<CheckedEntry>& outcome) {
  result.check = outcome.error ? GoldenCheck{GoldenStatus::error, {*outcome.error}}
                               : GoldenCheck{GoldenStatus::crashed};
  result.crash = outcome.crash;
  return {line_of(result)};
}

CheckedEntry seeds_result(const Invocation& invocation, const SuiteEntry& entry, SeedCheck seeds) {
  ScenarioResult result = unchecked_result(invocation, entry);
  result.passed = seeds.check.standing == GoldenStatus::held;
  result.check = std::move(seeds.check);
  result.crash = seeds.crash;
  result.seconds = seeds.seconds;
  if (seeds.seed) {
    result.record = invocation.suggest(with_options(
        {"record", entry.file, "--seed", std::to_string(*seeds.seed), "-o", "failure.replay"},
        invocation, {"--set"}));
  }
  return {line_of(result)};
}

std::vector<CheckedEntry> check_all(const Invocation& invocation,
                                    const std::vector<SuiteEntry>& suite) {
  const GoldenOptions options = golden_options(invocation);
  std::vector<CheckedEntry> results(suite.size());
  Progress progress("gating", ticks_in(suite));
  Isolation isolation(invocation, &progress);
  for (std::size_t index = 0; index < suite.size(); ++index) {
    const SuiteEntry& entry = suite[index];
    CheckedEntry& result = results[index];
    if (!entry.scenario) {
      result = {line_of(unchecked_result(invocation, entry))};
      continue;
    }
    if (entry.scenario->seeds) {
      start_seed_runs(isolation, invocation.game, entry, options.overrides, [&](SeedCheck seeds) {
        result = seeds_result(invocation, entry, std::move(seeds));
      });
      continue;
    }
    isolation.start([&] { return check_scenario(invocation, entry, options); },
                    [&](const Outcome<CheckedEntry>& outcome) {
                      result = outcome.answer
                                   ? *outcome.answer
                                   : unanswered(unchecked_result(invocation, entry), outcome);
                    });
  }
  isolation.finish();
  return results;
}

std::vector<Mutant> mutate(const Invocation& invocation, const std::vector<SuiteEntry>& suite,
                           const Shard& shard) {
  std::vector<Golden> goldens;
  goldens.reserve(suite.size());
  for (const SuiteEntry& entry : suite) {
    if (entry.scenario->seeds || entry.scenario->program) {
      continue;
    }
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
  if (mutates && invocation.has("--renamed")) {
    throw Error("--mutate needs goldens with this build's names; `accept` them first");
  }
  Shard shard(invocation, "gate", {"--allow", "--renamed", "--mutate", "--keys", "--set"});
  const std::vector<SuiteEntry> whole = suite_of(invocation);
  if (mutates && std::ranges::all_of(whole, [](const SuiteEntry& entry) {
        return entry.scenario && entry.scenario->program;
      })) {
    throw Error("--mutate needs a game that links Lockstep, and every scenario runs a program");
  }
  for (const SuiteEntry& entry : whole) {
    shard.depend_on(entry.name, files_of(std::vector{entry}));
  }
  catch_interrupts();
  JunitFile junit(invocation, files_of(whole));
  ReportFiles report(invocation, files_of(whole));
  // Each mutant runs on every golden, so with `--mutate` each shard must check that all pass.
  const std::vector<SuiteEntry> suite = mutates ? whole : shard.share_of(whole);
  const std::vector<CheckedEntry> results = check_all(invocation, suite);
  GateResults gate_results;
  std::ranges::transform(results, std::back_inserter(gate_results.lines), &CheckedEntry::line);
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
       {"--allow", "state-only", "Pass a change of state or setup that no observation shows"},
       {"--renamed", "OLD=NEW", "Compare as if this mode, counter or the like had its old name",
        false, true},
       {"--mutate", "", "Then change each tuning number, and list those that no golden notices"},
       {"--keys", "PREFIX", "Mutate only this key, or the keys under it", false, true},
       options::set(),
       options::shard(),
       options::jobs(),
       options::tick_timeout(),
       options::no_fork(),
       options::json()},
      gate};
}

}  // namespace lockstep
