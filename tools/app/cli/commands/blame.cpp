#include "replayer/blame/blame.h"

#include <limits>

#include "replayer/audit/provocation.h"
#include "replayer/playback/saved_ring.h"
#include "replayer/process/remote_runner.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/piped_input.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/report/desync/blame_report.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

/// The run that both builds make.
struct BlamedRun {
  RunSpec spec;
  Tick last_tick = 0;
  std::function<InputSource()> make_inputs;
  bool random_players = false;
  std::optional<SavedStart> saved_start{};
};

BlamedRun run_of_scenario(const Scenario& scenario) {
  return {scenario.spec, scenario.ticks, [file = scenario.inputs] { return recorded_inputs(file); },
          scenario.random_players};
}

BlamedRun run_of_ring(RingStart ring) {
  const auto last_tick = static_cast<Tick>(ring.tick + ring.inputs.size());
  const auto make_inputs = [inputs = std::make_shared<std::vector<Bytes>>(std::move(ring.inputs))] {
    return [inputs, next = std::size_t{0}]() mutable { return inputs->at(next++); };
  };
  return {ring.spec, last_tick, make_inputs, false, SavedStart{ring.tick, std::move(ring.state)}};
}

BlamedRun run_to_blame(const Invocation& invocation, const std::string& file) {
  if (looks_like_stored_run(file)) {
    for (const char* option : {"--seed", "--seconds", "--random"}) {
      if (invocation.has(option)) {
        throw Error(option + (" is for scenarios, and " + file) + " is a recording of one run");
      }
    }
    Reader reader(file);
    warn_if_incomplete(file, reader.read_to_end(), reader.header().rate);
    return reader.header().first_tick > 0
               ? run_of_ring(ring_start(file, invocation.game))
               : run_of_scenario(scenario_from_recording(file, invocation.game));
  }
  Scenario scenario = read_scenario(invocation.game, file);
  if (scenario.program) {
    throw Error(file +
                ": `blame` finds fields in memory, which needs a game that links Lockstep; for a "
                "program, `diff` gives the tick and the fields");
  }
  scenario.spec.seed = invocation.whole("--seed", 0, std::numeric_limits<std::uint64_t>::max())
                           .value_or(scenario.spec.seed);
  return run_of_scenario(with_run_options(std::move(scenario), invocation));
}

/// Returns the conditions of the base and of the head.
std::array<RunConditions, 2> conditions_to_blame(const Invocation& invocation) {
  const std::optional<std::string> name = invocation.text("--provoke");
  if (!name) {
    return {RunConditions{.addresses = Addresses::fixed},
            RunConditions{.addresses = Addresses::fixed}};
  }
  const auto provocation = from_value<Provocation>(Value{*name}, "--provoke");
  return {controlled_conditions(), provoked(provocation)};
}

Status blame_builds(const Invocation& invocation) {
  spool_piped_runs(invocation);
  if (std::ranges::none_of(std::array{"--base", "--head", "--set", "--provoke"},
                           [&](const char* option) { return invocation.has(option); })) {
    throw Error("give the build to compare with as --base, or else --head, --set or --provoke");
  }
  const std::string file = *invocation.text("FILE");
  BlamedRun run = run_to_blame(invocation, file);
  run.spec.overrides = invocation.overrides(run.spec.overrides, "--set-both");
  const std::array<RunConditions, 2> conditions = conditions_to_blame(invocation);
  const PreloadedLibrary library;
  const auto runner_of = [&](const char* option, const RunConditions& own) {
    ChildCommand child = build_command(invocation, option);
    library.apply(own, child.environment, child.addresses);
    return remote_runner(invocation.game, child);
  };
  const auto run_of = [&](Runner& runner, const RunSpec& spec) {
    return ClipSource{runner,         spec, run.last_tick, run.make_inputs, run.random_players,
                      run.saved_start};
  };

  std::vector<TuningChange> tuning;
  const Blame found = blame([&](const auto& use) {
    const std::unique_ptr<Runner> base = runner_of("--base", conditions[0]);
    const std::unique_ptr<Runner> head = runner_of("--head", conditions[1]);
    use(run_of(*base, run.spec), run_of(*head, overridden(run.spec, invocation.overrides())));
    if (!base->header().tuning.empty() && !head->header().tuning.empty()) {
      tuning = tuning_changes(base->header().tuning, head->header().tuning);
    }
  });
  invocation.report(blame_json(found), blame_text(file, found, tuning));
  return found.divergence || !found.failure.empty() ? Status::differs : Status::passed;
}

}  // namespace

Command blame_command() {
  Option set = options::set();
  set.help += " in the head";
  return {
      "blame",
      "Find the first write that differs between two builds, with its stack and source line",
      "--base old/lockstep goldens/first.replay",
      {{"FILE", "", "A scenario or a recording to run on both builds", true},
       {"--base", "COMMAND", "The build to compare with (default: this one)"},
       {"--head", "COMMAND", "The build to blame (default: this one)"},
       set,
       {"--set-both", "KEY=VALUE", "Override a tuning number in both", false, true},
       {"--provoke", "WHAT", "Run the head as `check` did: with heap, addresses or libm changed"},
       {"--seed", "N", "Run this seed instead of the scenario's"},
       options::seconds(),
       options::random(),
       {"--timeout", "S", "How long a build may take to answer (default: 30)"},
       options::json()},
      blame_builds};
}

}  // namespace lockstep
