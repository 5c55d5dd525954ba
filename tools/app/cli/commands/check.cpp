#include <fmt/format.h>

#include <thread>

#include "recorder/float_environment.h"
#include "recorder/heartbeat.h"
#include "replayer/audit/program_audit.h"
#include "replayer/process/parallel.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/report/audit_report.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

struct AuditInput {
  LoadedRecording reference;
  Status status = Status::passed;         ///< of the file itself
  std::unique_ptr<ProgramRun> program{};  ///< in place of `reference`
};

/// Makes the reference run of a scenario, or of a recording's inputs, on this build. A recording's
/// stored hashes are not checked here: `replay` does that.
AuditInput subject_of(const Invocation& invocation, const std::filesystem::path& file) {
  Scenario scenario;
  Status status = Status::passed;
  if (looks_like_recording(file)) {
    scenario = scenario_from_recording(file, invocation.game);
    Reader reader(file);
    status = warn_if_incomplete(file, reader.read_to_end(), scenario.rate);
    if (const std::string floats = reader.header().build.floats(); !floats.empty()) {
      log_warning(fmt::format("{}: in the recording, {}; this audit makes a new run of its inputs",
                              file.string(), floats));
    }
  } else {
    scenario = read_scenario(invocation.game, file);
  }
  scenario.spec.overrides = overrides_for(scenario, invocation);
  if (scenario.program) {
    apply_timeout(scenario, invocation);
    return {.program = std::make_unique<ProgramRun>(scenario, throw_if_interrupted)};
  }
  if (scenario.ticks == 0) {
    throw Error(file.string() + ": it has no ticks to check");
  }
  return {record_in_memory(invocation.game, scenario, throw_if_interrupted), status};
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

void describe(const AuditInput& subject, const Game& game, AuditResult& result) {
  if (subject.program) {
    result.is_program = true;
    result.ticks = subject.program->result().ticks;
    result.rate = subject.program->succeeded().result().rate;
    std::ranges::for_each(subject.program->result().warnings, log_warning);
    return;
  }
  result.ticks = subject.reference.ending.last_tick;
  result.rate = game.tick_rate();
  result.complete = subject.status == Status::passed;
  result.floats = unusual_floats(game);
  result.fast_math = game.uses_fast_math();
}

Status check(const Invocation& invocation) {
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
  std::vector<AuditInput> subjects(results.size());
  std::atomic<std::uint64_t> ticks = 0;
  for_each_file(invocation, results, [&](std::size_t index) {
    subjects[index] = subject_of(invocation, results[index].file);
    describe(subjects[index], invocation.game, results[index]);
    ticks += subjects[index].reference.ending.last_tick;
  });
  if (results.size() == 1 && !results[0].error.empty()) {
    throw Error(results[0].error);
  }
  std::this_thread::sleep_for(clock_margin);

  Progress progress("checking", names_of<AuditKind>.size() * ticks);
  options.advance = [&](Tick done) {
    throw_if_interrupted();
    progress.advance(done);
  };
  for (const AuditKind kind : {AuditKind::twice, AuditKind::process, AuditKind::restore}) {
    for_each_file(invocation, results, [&](std::size_t index) {
      results[index].audit = kind;
      if (kind == AuditKind::twice) {
        std::fesetenv(FE_DFL_ENV);
      }
      const AuditInput& subject = subjects[index];
      if (kind == AuditKind::restore) {
        results[index].restore_obstacle =
            subject.program
                ? "only a game that links Lockstep can be restored"
                : restore_obstacle(*invocation.game.start(subject.reference.header.spec));
        if (!results[index].restore_obstacle.empty()) {
          return;
        }
      }
      results[index].finding = subject.program
                                   ? audit(kind, *subject.program, options)
                                   : audit(kind, invocation.game, subject.reference, options);
    });
  }
  progress.clear();

  Status status = Status::passed;
  for (std::size_t index = 0; index < results.size(); ++index) {
    status = worse_of(status, results[index].passed() ? subjects[index].status : Status::differs);
    if (!results[index].error.empty()) {
      log_error(results[index].error);
      status = Status::unusable;
    }
  }
  invocation.report(audit_json(results), audit_text(results));
  return status;
}

}  // namespace

Command check_command() {
  return {"check",
          "Audit determinism: run twice, in another process, and restored at many ticks",
          "scenarios/first.toml",
          {{"FILE", "", "Scenarios or recordings", true, true},
           {"--restores", "N", "Restore at this many ticks (default: 40)"},
           {"--every-tick", "", "Restore at every tick"},
           {"--runs", "N", "Run a scenario's program this many times (default: 3)"},
           options::program_timeout(),
           options::set(),
           options::jobs(),
           options::json()},
          check};
}

}  // namespace lockstep
