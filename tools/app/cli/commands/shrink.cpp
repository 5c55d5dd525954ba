#include "replayer/sweep/shrink.h"

#include <fmt/format.h>

#include "replayer/frames/loaded_recording.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/console.h"
#include "tools/app/cli/outputs.h"
#include "tools/app/cli/piped_input.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/report/json.h"
#include "tools/app/report/plain_text.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

constexpr std::uint64_t default_tries = 1000;
constexpr std::uint64_t max_tries = 1'000'000'000;

struct Extent {
  std::uint64_t ticks = 0;
  std::uint64_t inputs = 0;
  LOCKSTEP_FIELDS(ticks, inputs)
};

Extent extent_of(const Steps& steps) { return {steps.size(), count_inputs(steps)}; }

/// Returns the expectations of `--scenario`, or else the failed one stored in the recording.
Expectations expectations_of(const std::optional<Scenario>& scenario, const std::string& file) {
  if (scenario) {
    return scenario->expectations;
  }
  const Ending ending = Reader(file).read_to_end();
  if (!ending.complete()) {
    log_warning(fmt::format("{} is {}; its intact part is shrunk", file, ending.damage));
  }
  return with_path_context(file,
                           [&] { return stored_failure(ending).value_or(Failure{}).expectation; });
}

void report_shrinking(const Invocation& invocation, const Shrinker& shrinker, const Extent& before,
                      bool finished) {
  const std::string file = *invocation.text("--output");
  const Failure& failure = *shrinker.failure();
  const Extent after = extent_of(shrinker.steps());
  std::vector<Row> rows{
      {"ticks", fmt::format("{} -> {}", before.ticks, after.ticks)},
      {"inputs", fmt::format("{} -> {}", before.inputs, after.inputs)},
      {"tries", fmt::format("{}{}", shrinker.tries(),
                            finished ? "" : ", and it stopped early: shrink this again for more")},
      {"look:", invocation.suggest({"view", file, "--tick", std::to_string(failure.tick)})}};
  invocation.report(
      {Value::Record{entry("file", file), entry("reason", reason_of(failure)),
                     entry("rule", failure.rule), entry("ticks", after.ticks),
                     entry("inputs", after.inputs), entry("before", before),
                     entry("tries", std::uint64_t{shrinker.tries()}), entry("finished", finished)}},
      fmt::format("{}  {}\n{}", file, reason_of(failure), table_text(rows)));
}

Status shrink(const Invocation& invocation) {
  spool_piped_runs(invocation);
  const std::string name = *invocation.text("FILE");
  const std::uint64_t tries = invocation.whole("--tries", 1, max_tries).value_or(default_tries);
  const LoadedRecording recording = load_recording(name);
  RunSpec spec = recorded_spec(recording.header, invocation.game);
  spec.overrides = invocation.overrides(spec.overrides);
  Steps steps(recording.ending.last_tick);
  std::ranges::generate(steps, recording.inputs_after(0));
  const Extent before = extent_of(steps);
  std::optional<Scenario> scenario;
  Paths inputs;
  if (const std::optional<std::string> path = invocation.text("--scenario")) {
    scenario = read_scenario(invocation.game, *path, TrialStart::no);
    inputs = files_of(*scenario);
  }
  inputs.emplace_back(name);
  const Expectations expectations = expectations_of(scenario, name);
  const PoolOptions options = pool_options_of(invocation);
  catch_interrupts();
  OutputFile file(output_of(invocation, FileKind::recording, inputs));
  Shrinker shrinker(invocation.game, spec, std::move(steps), expectations, options);
  if (!shrinker.failure()) {
    throw Error(name +
                " does not fail in this build, so there is nothing to shrink; --scenario gives it "
                "expectations to fail");
  }
  log_info("shrinking: " + reason_of(*shrinker.failure()));
  bool finished = false;
  try {
    finished = shrinker.shrink(tries);
  } catch (const Interrupted&) {
    log_error("interrupted; saving the smallest run so far");
  }
  shrinker.save(file, {options.jobs, options.timeout});
  report_shrinking(invocation, shrinker, before, finished);
  return interrupted() ? Status::interrupted : Status::passed;
}

}  // namespace

Command shrink_command() {
  return {"shrink",
          "Cut a failing recording down to few ticks and inputs that fail the same way",
          "failures/first-17.replay -o small.replay",
          {{"FILE", "", "A recording that breaks an invariant or an expectation", true},
           options::output("The recording to write"),
           {"--scenario", "FILE", "Check this scenario's expectations"},
           {"--tries", "N", "Stop after this many runs (default: 1000)"},
           options::set(),
           options::tick_timeout(),
           options::force(),
           options::jobs(),
           options::json()},
          shrink};
}

}  // namespace lockstep
