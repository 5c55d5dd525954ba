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

Tick length_of(const Invocation& invocation, const Scenario& scenario) {
  const std::optional<double> seconds = invocation.number("--seconds");
  if (seconds && !is_valid_length(*seconds)) {
    throw Error("--seconds: expected a length from one tick (1/60 s) to thirty days");
  }
  return seconds ? to_ticks(*seconds) : scenario.ticks;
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

Scenario with_run_options(Scenario scenario, const Invocation& invocation) {
  scenario.ticks = length_of(invocation, scenario);
  return invocation.has("--random") ? with_random_players(std::move(scenario), invocation.game)
                                    : scenario;
}

Scenario scenario_of(const Invocation& invocation) {
  Scenario scenario = read_scenario(invocation.game, *invocation.text("SCENARIO"), TrialStart::no);
  RunSpec& spec = scenario.spec;
  spec.seed = invocation.whole("--seed", 0, last_seed).value_or(spec.seed);
  spec.overrides = invocation.overrides(spec.overrides);
  scenario.ticks = length_of(invocation, scenario);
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

PoolOptions pool_options_of(const Invocation& invocation) {
  return {invocation.jobs(), timeout_of(invocation), throw_if_interrupted};
}

}  // namespace lockstep
