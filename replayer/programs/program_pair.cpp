#include "replayer/programs/program_pair.h"

#include "replayer/traces/traced_game.h"

namespace lockstep {
namespace {

Scenario side_of(Scenario scenario, const std::optional<std::string>& command, std::uint64_t seed) {
  scenario.spec.seed = seed;
  if (command) {
    scenario.program->replace_with(*command);
  }
  return scenario;
}

Scenario head_of(const Builds& builds, Scenario scenario, std::uint64_t seed) {
  if (builds.timed) {
    throw Error("--cost times each tick within the game, which needs a game that links Lockstep");
  }
  scenario.spec = overridden(scenario.spec, builds.head_overrides);
  return side_of(std::move(scenario), builds.head_program, builds.head_seed(seed));
}

}  // namespace

ProgramPair::ProgramPair(const Builds& builds, const Scenario& scenario, std::uint64_t seed)
    : head_(head_of(builds, scenario, seed), [] {}),
      base_(side_of(scenario, builds.base_program, seed), [] {}) {
  attributed(false, [&] { static_cast<void>(head_.succeeded()); });
  attributed(true, [&] { static_cast<void>(base_.succeeded()); });
}

RunPair ProgramPair::measure() const {
  RunPair pair{base_.scenario().spec.seed, base_.digest(), head_.digest()};
  if (!pair.looks_the_same() && head_.scenario().program->epsilon > 0.0 &&
      pair.base.expectations == pair.head.expectations && !compare().divergence) {
    pair.head = pair.base;
  }
  return pair;
}

Comparison ProgramPair::compare() const { return compare_with(*base_.frames(), head_); }

Comparison compare_with(StoredSource& earlier, const ProgramRun& run) {
  return compare_stored_runs(TracedGame(), earlier, *run.frames(), run.scenario().program->epsilon);
}

}  // namespace lockstep
