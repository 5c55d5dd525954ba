#include "tools/app/cli/seed_runs.h"

#include <fmt/format.h>

#include <chrono>
#include <map>

#include "tools/app/cli/goldens/golden_files.h"
#include "tools/app/scenario/read_scenario.h"

namespace lockstep {
namespace {

constexpr std::size_t max_seeds_listed = 3;

struct SeedRun {
  std::vector<std::string> failures;
  bool is_cut_short = false;
  double seconds = 0.0;
  Tick ticks = 0;
  LOCKSTEP_FIELDS(failures, is_cut_short, seconds, ticks)
};

using SeedOutcomes = std::map<std::uint64_t, Outcome<SeedRun>>;

SeedRun run_seed(const Game& game, const SuiteEntry& entry, const TuningOverrides& overrides,
                 std::uint64_t seed) {
  const auto start = std::chrono::steady_clock::now();
  Scenario scenario = *entry.scenario;
  scenario.spec = overridden(scenario.spec, overrides);
  scenario.spec.seed = seed;
  try {
    const RecordResult run = play_scenario(game, scenario, throw_if_interrupted);
    if (seed == entry.scenario->spec.seed) {
      std::ranges::for_each(run.warnings, log_warning);
    }
    return {run.failures, run.is_cut_short,
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
            run.ticks};
  } catch (const FieldError& error) {
    static_cast<void>(read_scenario(game, entry.file));  // it names the place in the file
    throw Error(fmt::format("on seed {}: {}", seed, error.what()));
  }
}

/// The share forgives failed expectations, and never a run that crashes or fails.
SeedCheck judge_seeds(const SuiteEntry& entry, const SeedOutcomes& outcomes) {
  SeedCheck result{{GoldenStatus::held}};
  GoldenCheck& check = result.check;
  SeedTally& tally = check.seeds.emplace(
      SeedTally{.count = entry.scenario->seeds->count, .needed = entry.scenario->seeds->needed()});
  std::optional<std::uint64_t> cut_short;
  for (const auto& [seed, outcome] : outcomes) {
    if (!outcome.answer) {
      const std::string cause = outcome.error.value_or(fmt::format("on seed {}", seed));
      return {{outcome.error ? GoldenStatus::error : GoldenStatus::crashed, {cause}},
              outcome.crash,
              seed};
    }
    const SeedRun& run = *outcome.answer;
    result.seconds += run.seconds;
    tally.ticks += run.ticks;
    if (run.is_cut_short && !cut_short) {
      cut_short = seed;
    }
    if (run.failures.empty()) {
      continue;
    }
    tally.failed.push_back(seed);
    if (tally.failed.size() <= max_seeds_listed || cut_short == seed) {
      for (const std::string& failure : run.failures) {
        check.failures.push_back(fmt::format("{} (seed {})", failure, seed));
      }
    }
  }
  if (tally.held() < tally.needed || cut_short || !commands_never_run(*entry.scenario).empty()) {
    check.standing = GoldenStatus::expectation_failed;
    result.seed = cut_short.value_or(tally.failed.front());
    return result;
  }
  check.failures.clear();
  if (std::error_code ignored; std::filesystem::exists(entry.golden, ignored)) {
    check.standing = GoldenStatus::no_scenario;
  }
  return result;
}

}  // namespace

void start_seed_runs(Isolation& isolation, const Game& game, const SuiteEntry& entry,
                     const TuningOverrides& overrides, const std::function<void(SeedCheck)>& done) {
  const auto outcomes = std::make_shared<SeedOutcomes>();
  const std::uint32_t count = entry.scenario->seeds->count;
  for (std::uint32_t index = 0; index < count; ++index) {
    const std::uint64_t seed = entry.scenario->spec.seed + index;
    isolation.start([&] { return run_seed(game, entry, overrides, seed); },
                    [&entry, outcomes, seed, count, done](const Outcome<SeedRun>& outcome) {
                      outcomes->emplace(seed, outcome);
                      if (outcomes->size() == count) {
                        done(judge_seeds(entry, *outcomes));
                      }
                    });
  }
}

}  // namespace lockstep
