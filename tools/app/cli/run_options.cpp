#include "tools/app/cli/run_options.h"

#include <limits>
#include <numeric>

#include "tools/app/cli/console.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

constexpr double default_timeout = 30.0;  ///< s
constexpr std::uint64_t max_seeds = 1'000'000;
constexpr std::uint64_t last_seed = std::numeric_limits<std::uint64_t>::max();

void apply_seconds(Scenario& scenario, const Invocation& invocation) {
  if (const std::optional<double> seconds = invocation.number("--seconds")) {
    check_length(*seconds, scenario.rate, "--seconds");
    if (scenario.program) {
      scenario.program->setup.seconds = seconds;
    } else {
      scenario.ticks = scenario.rate.to_ticks(*seconds);
    }
  }
}

}  // namespace

Option options::seconds() {
  return {"--seconds", "S", "Run this long instead of the scenario's length"};
}

Option options::first_seed() {
  return {"--first-seed", "N", "The first seed (default: the scenario's)"};
}

Option options::random() {
  return {"--random", "", "Players act at random, in place of their script"};
}

Option options::tick_timeout() {
  return {"--timeout", "S", "A tick that takes longer is a hang (default: 30)"};
}

Option options::program_timeout() {
  return {"--timeout", "S", "A program whose trace stands still for longer hangs (default: 30)"};
}

void apply_timeout(Scenario& scenario, const Invocation& invocation) {
  if (scenario.program) {
    scenario.program->patience = timeout_of(invocation);
  }
}

Scenario with_run_options(Scenario scenario, const Invocation& invocation) {
  apply_seconds(scenario, invocation);
  apply_timeout(scenario, invocation);
  return invocation.has("--random") ? with_random_players(std::move(scenario), invocation.game)
                                    : scenario;
}

TuningOverrides overrides_for(const Scenario& scenario, const Invocation& invocation) {
  if (scenario.program && invocation.has("--set")) {
    throw Error(
        "--set needs a game that links Lockstep; a program takes its numbers from the scenario's "
        "`args` or `env`, and `diff --head` can run another program");
  }
  return invocation.overrides(scenario.spec.overrides);
}

Scenario scenario_of(const Invocation& invocation) {
  Scenario scenario = read_scenario(invocation.game, *invocation.text("SCENARIO"), TrialStart::no);
  RunSpec& spec = scenario.spec;
  spec.seed = invocation.whole("--seed", 0, last_seed).value_or(spec.seed);
  spec.overrides = overrides_for(scenario, invocation);
  apply_seconds(scenario, invocation);
  apply_timeout(scenario, invocation);
  return scenario;
}

void try_to_start(const Invocation& invocation) {
  static_cast<void>(read_scenario(invocation.game, *invocation.text("SCENARIO")));
}

std::vector<std::filesystem::path> files_of(const Scenario& scenario) {
  std::vector<std::filesystem::path> files = scenario.files;
  files.push_back(scenario.inputs);
  return files;
}

std::vector<std::uint64_t> seeds_of(const Invocation& invocation, const Scenario& scenario,
                                    std::uint64_t usual) {
  std::vector<std::uint64_t> seeds(invocation.whole("--seeds", 1, max_seeds).value_or(usual));
  std::iota(seeds.begin(), seeds.end(),
            invocation.whole("--first-seed", 0, last_seed).value_or(scenario.spec.seed));
  return seeds;
}

std::chrono::milliseconds timeout_of(const Invocation& invocation) {
  const double seconds = invocation.number("--timeout").value_or(default_timeout);
  check_range(seconds, 0.001, max_seconds, "--timeout");
  return std::chrono::milliseconds(static_cast<std::int64_t>(seconds * 1000));
}

ChildCommand build_command(const Invocation& invocation, const std::string& option) {
  ChildCommand child{invocation.has(option) ? *invocation.text(option) : this_program()};
  child.timeout = timeout_of(invocation);
  if (child.command.find_first_not_of(" \t\n") == std::string::npos) {
    throw Error(option + ": expected the command that starts a build, found nothing");
  }
  return child;
}

PoolOptions pool_options_of(const Invocation& invocation) {
  return {invocation.jobs(), timeout_of(invocation), throw_if_interrupted};
}

}  // namespace lockstep
