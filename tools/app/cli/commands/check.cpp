#include <fmt/format.h>

#include <thread>

#include "core/base/text.h"
#include "recorder/float_environment.h"
#include "recorder/heartbeat.h"
#include "replayer/audit/game_audit.h"
#include "replayer/audit/program_audit.h"
#include "replayer/process/parallel.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/piped_input.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/report/desync/audit_report.h"
#include "tools/app/report/plain_text.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

/// Reads a scenario, or a recording's inputs. A recording's stored hashes are not checked here:
/// `replay` does that.
Scenario scenario_to_check(const Invocation& invocation, AuditResult& result) {
  if (!looks_like_recording(result.file)) {
    return read_scenario(invocation.game, result.file);
  }
  Scenario scenario = scenario_from_recording(result.file, invocation.game);
  Reader reader(result.file);
  result.complete =
      warn_if_incomplete(result.file, reader.read_to_end(), scenario.rate) == Status::passed;
  if (const std::string floats = reader.header().build.floats(); !floats.empty()) {
    log_warning(fmt::format("{}: in the recording, {}; this audit makes a new run of its inputs",
                            result.file, floats));
  }
  return scenario;
}

/// Makes the reference run on this build, and describes it in `result`.
std::unique_ptr<AuditSubject> subject_of(const Invocation& invocation, const AuditOptions& options,
                                         AuditResult& result) {
  const Game& game = invocation.game;
  Scenario scenario = scenario_to_check(invocation, result);
  scenario.spec.overrides = overrides_for(scenario, invocation);
  if (scenario.program) {
    apply_timeout(scenario, invocation);
    auto run = std::make_unique<ProgramRun>(scenario, throw_if_interrupted);
    result.is_program = true;
    result.ticks = run->result().ticks;
    result.rate = run->succeeded().result().rate;
    std::ranges::for_each(run->result().warnings, log_warning);
    return program_subject(std::move(run), options);
  }
  if (scenario.ticks == 0) {
    throw Error(result.file + ": it has no ticks to check");
  }
  LoadedRecording reference = record_in_memory(game, scenario, throw_if_interrupted);
  result.ticks = reference.ending.last_tick;
  result.rate = game.tick_rate();
  result.floats = unusual_floats(game);
  result.fast_math = game.uses_fast_math();
  return game_subject(game, std::move(reference), scenario.inputs.empty(), options);
}

/// Calls `work` for each file that has not failed yet. An `Error` fails only that file.
void for_each_file(const Invocation& invocation, std::vector<AuditResult>& results,
                   const std::function<void(std::size_t)>& work) {
  for_each_index(results.size(), invocation.jobs(), [&](std::size_t index) {
    try {
      const FloatEnvironmentScope floats;  // one run's modes do not reach the next
      if (results[index].error.empty() && !results[index].finding && !results[index].crash) {
        work(index);
      }
    } catch (const ProgramError& error) {
      results[index].crash = error.failure;
    } catch (const Error& error) {
      results[index].error = error.what();
    } catch (const Interrupted&) {
      throw;
    } catch (const std::exception& error) {
      results[index].error =
          fmt::format("{}: uncaught exception at tick {}: {}", results[index].file,
                      process_heartbeat().load(), error.what());
    }
  });
}

std::vector<AuditKind> audits_of(const Invocation& invocation) {
  std::vector<AuditKind> kinds;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < names_of<AuditKind>.size(); ++index) {
    names.push_back(dashed_name(kinds.emplace_back(static_cast<AuditKind>(index))));
  }
  for (const std::string& name : invocation.texts("--skip")) {
    if (std::ranges::count(names, name) == 0) {
      throw Error(
          "--skip: " +
          unknown_name("audit", name, std::vector<std::string_view>(names.begin(), names.end())));
    }
    std::erase_if(kinds, [&](AuditKind kind) { return dashed_name(kind) == name; });
  }
  if (kinds.empty()) {
    throw Error("--skip leaves no audit to make");
  }
  return kinds;
}

/// Returns the command that finds the write, or an empty string if `blame` cannot repeat the fault.
std::string blame_command_for(const Invocation& invocation, const AuditResult& result) {
  const AuditFinding& finding = *result.finding;
  std::vector<std::string> words{"blame", result.file};
  if (finding.provocation) {
    words.insert(words.end(), {"--provoke", dashed_name(*finding.provocation)});
  } else if (!finding.variant.empty()) {
    words.insert(words.end(), {"--head", short_path(finding.variant)});
  }
  for (const std::string& setting : invocation.texts("--set")) {
    words.insert(words.end(), {"--set-both", setting});
  }
  return result.is_program || (!finding.provocation && finding.variant.empty())
             ? ""
             : invocation.suggest(words);
}

void run_audit(const Invocation& invocation, AuditKind kind, AuditSubject& subject,
               AuditResult& result) {
  result.audit = kind;
  if (kind == AuditKind::twice) {
    std::fesetenv(FE_DFL_ENV);
  }
  AuditOutcome outcome = audit(kind, subject);
  if (!outcome.skipped.empty()) {
    result.skipped[kind] = std::move(outcome.skipped);
  }
  if ((result.finding = std::move(outcome.finding))) {
    // A mode that the game sets is state that no restore puts back.
    const bool is_in_process =
        kind == AuditKind::twice || kind == AuditKind::restore || kind == AuditKind::rollback;
    if (is_in_process && !result.floats.empty()) {
      result.finding->kind = DesyncKind::float_modes;
    }
    result.blame = blame_command_for(invocation, result);
  }
}

Status check(const Invocation& invocation) {
  spool_piped_runs(invocation);
  const std::vector<AuditKind> audits = audits_of(invocation);
  AuditOptions options{.self = {this_program()}};
  options.restores =
      invocation.has("--every-tick")
          ? ~Tick{0}
          : static_cast<Tick>(
                invocation.whole("--restores", 1, ~Tick{0}).value_or(options.restores));
  options.runs =
      static_cast<std::uint32_t>(invocation.whole("--runs", 3, 100'000).value_or(options.runs));
  std::vector<AuditResult> results;
  for (const std::string& file : invocation.texts("FILE")) {
    results.push_back({file});
  }
  catch_interrupts();

  std::vector<std::unique_ptr<AuditSubject>> subjects(results.size());
  std::atomic<std::uint64_t> ticks = 0;
  for_each_file(invocation, results, [&](std::size_t index) {
    subjects[index] = subject_of(invocation, options, results[index]);
    const auto runs = std::ranges::count_if(audits, [&](AuditKind kind) {
      return kind < AuditKind::sort_ties || !variant_for(kind, *subjects[index]).empty();
    });
    ticks += results[index].is_program ? 0 : runs * results[index].ticks;
  });
  if (results.size() == 1 && !results[0].error.empty()) {
    throw Error(results[0].error);
  }
  std::this_thread::sleep_for(clock_margin);

  Progress progress("checking", ticks);
  options.advance = [&](Tick done) {
    throw_if_interrupted();
    progress.advance(done);
  };
  for (const AuditKind kind : audits) {
    for_each_file(invocation, results, [&](std::size_t index) {
      run_audit(invocation, kind, *subjects[index], results[index]);
    });
  }
  progress.clear();

  Status status = Status::passed;
  for (const AuditResult& result : results) {
    status = worse_of(status, !result.passed()  ? Status::differs
                              : result.complete ? Status::passed
                                                : Status::incomplete);
    if (!result.error.empty()) {
      log_error(result.error);
      status = Status::unusable;
    }
  }
  invocation.report(audit_json(results), audit_text(results));
  return status;
}

}  // namespace

Command check_command() {
  return {"check",
          "Audit determinism: provoke desyncs on this machine, and name their likely kind",
          "scenarios/first.toml",
          {{"FILE", "", "Scenarios or recordings", true, true},
           {"--restores", "N", "Restore, and roll back, at this many ticks (default: 40)"},
           {"--every-tick", "", "Do so at every tick"},
           {"--runs", "N", "Run a scenario's program this many times (default: 3)"},
           {"--skip", "AUDIT", "Leave out an audit, such as libm", false, true},
           options::program_timeout(),
           options::set(),
           options::jobs(),
           options::json()},
          check};
}

}  // namespace lockstep
