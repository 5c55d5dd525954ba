#include "replayer/programs/program_pair.h"

#include <fmt/format.h>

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
  if (const std::optional<Failure>& failure = head_.failure()) {
    const char* both = base_.failure() ? ", where the base fails too" : "";
    throw BuildFailure(
        Error(fmt::format("on seed {}{}, {}", head_.scenario().spec.seed, both, failure->what)),
        false);
  }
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

std::vector<std::string> ProgramPair::notes() const {
  const RecordResult& base = base_.result();
  const RecordResult& head = head_.result();
  std::vector<std::string> notes = head.warnings;
  std::ranges::copy_if(base.warnings, std::back_inserter(notes), [&](const std::string& each) {
    return std::ranges::count(head.warnings, each) == 0;
  });
  if (base.rate != head.rate) {
    notes.push_back(fmt::format("the rate changed from {} to {} ticks a second",
                                base.rate.per_second, head.rate.per_second));
  }
  if (base_.last_tick() != head_.last_tick()) {
    notes.push_back(fmt::format(
        "on seed {} the base ends at tick {} and the head at {}, so totals cover different times",
        base_.scenario().spec.seed, base_.last_tick(), head_.last_tick()));
  }
  return notes;
}

Comparison ProgramPair::compare() const { return compare_with(*base_.frames(), head_); }

Comparison compare_with(StoredSource& earlier, const ProgramRun& run) {
  return compare_stored_runs(TracedGame(), earlier, *run.frames(), run.scenario().program->epsilon);
}

}  // namespace lockstep
