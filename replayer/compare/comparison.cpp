#include "replayer/compare/comparison.h"

#include <algorithm>

namespace lockstep {
namespace {

/// Adds the cost of a recording's run to a comparison. Only a slower head changes the verdict.
void add_cost(Comparison& result, const Builds& builds, const Scenario& scenario,
              const Criteria& criteria, std::size_t repeats) {
  std::vector<RunPair> pairs;
  while (pairs.size() < repeats) {
    RunPair& pair = pairs.emplace_back(RunnerPair(builds).measure(scenario, scenario.spec.seed));
    for (RunDigest* run : {&pair.base, &pair.head}) {
      std::erase_if(run->summary.values, [](auto& each) { return each.group != cost_group; });
    }
  }
  const MetricDiff cost = compare_paired_metrics(pairs, result.rules, criteria);
  std::erase_if(result.judgement.metrics, [](const MetricChange& each) {
    return split_metric_name(each.name).group == cost_group;
  });
  std::ranges::copy(cost.metrics, std::back_inserter(result.judgement.metrics));
  if (cost.verdict == DiffVerdict::regressed) {
    result.judgement.verdict = cost.verdict;
  }
}

}  // namespace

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

void Comparison::describe(const Header& base, const Header& head) {
  base_build = base.build;
  head_build = head.build;
  rate = head.rate;
  if (!(base.is_compact && base.tuning.empty()) && !(head.is_compact && head.tuning.empty())) {
    tuning = tuning_changes(base.tuning, head.tuning);
  }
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

void judge_comparisons(std::span<Comparison> comparisons, const Criteria& criteria) {
  const auto may_alarm = [](const Comparison& each) {
    const bool is_timed =
        !each.pairs.empty() && each.pairs[0].base.summary.find(cost_group, "tick") != nullptr;
    return is_timed || !std::ranges::all_of(each.pairs, &RunPair::looks_the_same);
  };
  const auto scenarios = std::max<std::size_t>(1, std::ranges::count_if(comparisons, may_alarm));
  for (Comparison& comparison : comparisons) {
    if (comparison.failure) {
      comparison.judgement = {comparison.failure->is_base ? DiffVerdict::unpaired
                                                          : DiffVerdict::regressed};
    } else if (!comparison.pairs.empty()) {
      comparison.judgement =
          compare_paired_metrics(comparison.pairs, comparison.rules, criteria, scenarios);
    }
  }
}

Comparison compare_on_recording(const Builds& builds, const std::filesystem::path& file,
                                const Criteria& criteria, std::size_t repeats) {
  const Scenario scenario = scenario_from_recording(file, builds.game);
  Comparison result{.seed = scenario.spec.seed, .rules = rules_of(builds.game, scenario.metrics)};
  result.note_damage(file, Reader(file).read_to_end());
  RunnerPair runners(builds);
  const LockstepResult found = runners.find_divergence(scenario, result.seed);
  result.describe(runners.base().header(), runners.head().header());
  result.ticks = found.last_tick;
  result.conclude(found.divergence);
  try {
    const RunPair pair = runners.measure(scenario, result.seed);
    result.judgement.metrics = compare_metrics(pair.base.summary, pair.head.summary, result.rules);
    if (builds.timed) {
      add_cost(result, builds, scenario, criteria, repeats);
    }
  } catch (const Error& error) {
    if (found.verdict != Verdict::diverged) {
      throw;
    }
    result.notes.push_back(std::string("no metrics, since ") + error.what());
  }
  return result;
}

}  // namespace lockstep
