#include "replayer/compare/comparison.h"

#include <algorithm>
#include <atomic>

#include "replayer/process/parallel.h"

namespace lockstep {
namespace {

/// A runner of each build, and what they are to run.
class RunnerPair {
 public:
  RunnerPair(const Builds& builds, const Scenario& scenario)
      : builds_(builds), scenario_(scenario), base_(builds.base()), head_(builds.head()) {}

  RunPair run_pair(std::uint64_t seed) {
    return {seed, run_to_end(*base_, base_spec(seed), scenario_.ticks, inputs()),
            run_to_end(*head_, head_spec(seed), scenario_.ticks, inputs())};
  }

  /// Starts both runs, and stores their builds and tuning in `comparison`.
  void start(std::uint64_t seed, Comparison& comparison) {
    base_->start(base_spec(seed));
    head_->start(head_spec(seed));
    comparison.describe(base_->header(), head_->header());
    comparison.seed = seed;
  }

  LockstepResult compare() {
    return run_in_lockstep(*base_, *head_, {scenario_.ticks, [this] { return inputs(); }});
  }

 private:
  [[nodiscard]] InputSource inputs() const { return recorded_inputs(scenario_.inputs); }

  [[nodiscard]] RunSpec base_spec(std::uint64_t seed) const {
    RunSpec spec = scenario_.spec;
    spec.seed = seed;
    return spec;
  }

  [[nodiscard]] RunSpec head_spec(std::uint64_t seed) const {
    return overridden(base_spec(seed), builds_.head_overrides);
  }

  const Builds& builds_;
  const Scenario& scenario_;
  std::unique_ptr<Runner> base_;
  std::unique_ptr<Runner> head_;
};

/// A child process may be slow to start, so each thread reuses one for all of its seeds.
std::vector<RunPair> run_pairs(const Builds& builds, const Scenario& scenario,
                               const SeedPlan& plan) {
  std::vector<RunPair> pairs(plan.seeds.size());
  const std::size_t threads = std::min(pairs.size(), threads_for(plan.jobs));
  std::atomic<std::size_t> next = 0;
  for_each_index(threads, threads, [&](std::size_t /*thread*/) {
    try {
      RunnerPair runners(builds, scenario);
      for (std::size_t index = next++; index < pairs.size(); index = next++) {
        pairs[index] = runners.run_pair(plan.seeds[index]);
        plan.progress();
      }
    } catch (...) {
      next = pairs.size();
      throw;
    }
  });
  return pairs;
}

/// Returns the first pair whose observations differ, else the first whose state does, else null.
const RunPair* first_differing_pair(const std::vector<RunPair>& pairs) {
  for (const auto digest : {&RunDigest::observations, &RunDigest::state}) {
    for (const RunPair& pair : pairs) {
      if (pair.base.*digest != pair.head.*digest) {
        return &pair;
      }
    }
  }
  return nullptr;
}

}  // namespace

void Comparison::describe(const Header& base, const Header& head) {
  base_build = base.build;
  head_build = head.build;
  tuning = tuning_changes(base.tuning, head.tuning);
}

void Comparison::conclude(std::optional<Divergence> found) {
  divergence = std::move(found);
  switch (verdict_of(divergence)) {
    case Verdict::identical: judgement.verdict = DiffVerdict::identical; break;
    case Verdict::state_only: judgement.verdict = DiffVerdict::state_only; break;
    case Verdict::diverged: judgement.verdict = DiffVerdict::diverged; break;
  }
}

void Comparison::note_damage(const std::filesystem::path& file, const Ending& ending) {
  if (!ending.complete()) {
    damage.push_back(file.string() + " is " + ending.damage);
  }
}

Comparison compare_on_seeds(const Builds& builds, const Scenario& scenario, const SeedPlan& plan) {
  ensure(!plan.seeds.empty(), "a comparison has a seed");
  RunnerPair runners(builds,
                     scenario);  // first, so that a bad command fails once and not per thread
  Comparison result{.ticks = scenario.ticks};
  runners.start(plan.seeds[0], result);
  result.pairs = run_pairs(builds, scenario, plan);
  std::vector<std::string>& notes = result.judgement.notes;
  if (const RunPair* pair = first_differing_pair(result.pairs)) {
    runners.start(pair->seed, result);
    result.divergence = runners.compare().divergence;
    if (!result.divergence) {
      notes.emplace_back("a seed's difference did not recur, so a build is not deterministic");
    }
  }
  if (!scenario.inputs.empty()) {
    notes.emplace_back("the inputs are recorded, so the players cannot react to a changed world");
  }
  return result;
}

Comparison joined(Comparison a, Comparison b) {
  std::vector<RunPair> pairs;
  std::ranges::merge(a.pairs, b.pairs, std::back_inserter(pairs), {}, &RunPair::seed,
                     &RunPair::seed);
  const RunPair* telling = first_differing_pair(pairs);
  const std::uint64_t seed = telling != nullptr ? telling->seed : pairs.front().seed;
  Comparison whole = std::move(a.seed == seed ? a : b);
  whole.pairs = std::move(pairs);
  return whole;
}

void compare_metrics_jointly(std::span<Comparison> comparisons, const Criteria& criteria) {
  std::size_t tests = 0;
  for (const Comparison& comparison : comparisons) {
    tests += count_tests(comparison.pairs);
  }
  for (Comparison& comparison : comparisons) {
    if (!comparison.pairs.empty()) {
      const std::vector<std::string> notes = std::move(comparison.judgement.notes);
      MetricDiff& judgement = comparison.judgement =
          compare_paired_metrics(comparison.pairs, criteria, tests);
      judgement.notes.insert(judgement.notes.end(), notes.begin(), notes.end());
    }
  }
}

Comparison compare_on_recording(const Game& game, const Builds& builds,
                                const std::filesystem::path& file) {
  const Scenario scenario = scenario_from_recording(file, game);
  Comparison result;
  result.note_damage(file, Reader(file).read_to_end());
  RunnerPair runners(builds, scenario);
  runners.start(scenario.spec.seed, result);
  const LockstepResult found = runners.compare();
  result.ticks = found.last_tick;
  result.conclude(found.divergence);
  try {
    const RunPair pair = runners.run_pair(scenario.spec.seed);
    result.judgement.metrics = compare_metrics(pair.base.summary, pair.head.summary);
  } catch (const Error& error) {
    if (found.verdict != Verdict::diverged) {
      throw;
    }
    result.judgement.notes.push_back(std::string("no metrics, since ") + error.what());
  }
  return result;
}

}  // namespace lockstep
