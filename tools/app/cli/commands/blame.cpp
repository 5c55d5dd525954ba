#include "replayer/blame/blame.h"

#include <limits>

#include "replayer/audit/provocation.h"
#include "replayer/process/remote_runner.h"
#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/replay_support.h"
#include "tools/app/cli/run_options.h"
#include "tools/app/report/blame_report.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

Scenario scenario_to_blame(const Invocation& invocation, const std::string& file) {
  if (looks_like_stored_run(file)) {
    for (const char* option : {"--seed", "--seconds", "--random"}) {
      if (invocation.has(option)) {
        throw Error(option + (" is for scenarios, and " + file) + " is a recording of one run");
      }
    }
    Scenario scenario = scenario_from_recording(file, invocation.game);
    warn_if_incomplete(file, Reader(file).read_to_end(), scenario.rate);
    return scenario;
  }
  Scenario scenario = read_scenario(invocation.game, file);
  if (scenario.program) {
    throw Error(file +
                ": `blame` finds fields in memory, which needs a game that links Lockstep; for a "
                "program, `diff` gives the tick and the fields");
  }
  scenario.spec.seed = invocation.whole("--seed", 0, std::numeric_limits<std::uint64_t>::max())
                           .value_or(scenario.spec.seed);
  return with_run_options(std::move(scenario), invocation);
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
  if (std::ranges::none_of(std::array{"--base", "--head", "--set", "--provoke"},
                           [&](const char* option) { return invocation.has(option); })) {
    throw Error("give the build to compare with as --base, or else --head, --set or --provoke");
  }
  const std::string file = *invocation.text("FILE");
  Scenario scenario = scenario_to_blame(invocation, file);
  scenario.spec.overrides = invocation.overrides(scenario.spec.overrides, "--set-both");
  const std::array<RunConditions, 2> conditions = conditions_to_blame(invocation);
  const PreloadedLibrary library;
  const auto runner_of = [&](const char* option, const RunConditions& own) {
    ChildCommand child = build_command(invocation, option);
    library.apply(own, child.environment, child.addresses);
    return remote_runner(invocation.game, child);
  };
  const auto run_of = [&](Runner& runner, const RunSpec& spec) {
    return ClipSource{runner, spec, scenario.ticks,
                      [&] { return recorded_inputs(scenario.inputs); }, scenario.random_players};
  };

  std::vector<TuningChange> tuning;
  const Blame found = blame([&](const auto& use) {
    const std::unique_ptr<Runner> base = runner_of("--base", conditions[0]);
    const std::unique_ptr<Runner> head = runner_of("--head", conditions[1]);
    use(run_of(*base, scenario.spec),
        run_of(*head, overridden(scenario.spec, invocation.overrides())));
    if (!base->header().tuning.empty()) {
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
