#include "replayer/compare/compare_scenarios.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>

#include "replayer/process/parallel.h"
#include "replayer/programs/program_pair.h"

namespace lockstep {
namespace {

/// A proof looks again after an eighth more seeds, so it runs at most that many too many.
constexpr std::size_t growth_divisor = 8;
constexpr std::size_t min_round = 10;

/// A proof calls runs identical once a difference on this share of the seeds would have shown.
constexpr double unnoticed_share = 0.05;

/// Only this many runs keep the histograms that a report draws.
constexpr std::size_t max_drawn_pairs = 100;

/// A thread's runners. They are started when first needed, and a scenario's program needs none.
class LazyRunners {
 public:
  explicit LazyRunners(const Builds& builds) : builds_(builds) {}

  RunnerPair* operator->() { return runners_ ? &*runners_ : &runners_.emplace(builds_); }
  void reset() { runners_.reset(); }

 private:
  const Builds& builds_;
  std::optional<RunnerPair> runners_;
};

class Schedule {
 public:
  Schedule(const Builds& builds, const std::vector<ScenarioSeeds>& scenarios,
           const ComparisonPlan& plan)
      : builds_(builds), scenarios_(scenarios), plan_(plan), skipped_(scenarios.size()) {
    for (const auto& [name, scenario, seeds] : scenarios) {
      results_.push_back({.name = name,
                          .ticks = scenario->ticks,
                          .seed = seeds.at(0),
                          .rules = rules_of(game_of(*scenario, builds.game), scenario->metrics)});
    }
  }

  std::vector<Comparison> run() {
    if (std::ranges::any_of(scenarios_, [](auto& each) { return !each.scenario->program; })) {
      static_cast<void>(RunnerPair(builds_));  // a bad command fails once, not on each thread
    }
    while (run_round()) {
      if (plan_.criteria.proving) {
        judge_comparisons(results_, plan_.criteria);
      }
    }
    for_each_task(
        results_.size(),
        [&](LazyRunners& runners, std::size_t index) {
          if (!results_[index].failure) {
            find_divergence(runners, *scenarios_[index].scenario, results_[index]);
            note_skipped_seeds(index);
          }
          return true;
        },
        std::identity{});
    return std::move(results_);
  }

 private:
  /// Why the base failed, by seed.
  using SkippedSeeds = std::map<std::uint64_t, std::string>;

  struct Task {
    std::size_t scenario;
    std::size_t pair;
  };

  [[nodiscard]] std::size_t seeds_tried(std::size_t index) const {
    return results_[index].pairs.size() + skipped_[index].size();
  }

  /// Whether a build that cannot run the scenario fails it, rather than the whole comparison.
  [[nodiscard]] bool fails_alone(std::size_t index) const {
    return plan_.is_suite || scenarios_[index].scenario->program;
  }

  /// Returns how many seeds a scenario should have tried after the next round.
  [[nodiscard]] std::size_t wanted_seeds(std::size_t index, bool is_refuted) const {
    const Comparison& result = results_[index];
    const std::size_t done = seeds_tried(index);
    const std::size_t planned = scenarios_[index].seeds.size();
    const bool is_same = std::ranges::all_of(result.pairs, &RunPair::looks_the_same);
    if (result.failure) {
      return done;
    }
    if (plan_.is_suite && !builds_.timed && is_same) {
      return std::min(planned, plan_.criteria.proving ? proof_screening_seeds : screening_seeds);
    }
    if (done < planned || !plan_.criteria.proving) {
      return planned;
    }
    const auto enough_to_be_same = static_cast<std::size_t>(
        std::ceil(std::log(1.0 - plan_.criteria.confidence) / std::log(1.0 - unnoticed_share)));
    const bool is_settled = result.judgement.is_settled && (!is_same || done >= enough_to_be_same);
    const std::size_t more =
        is_refuted || is_settled ? 0 : std::max(min_round, done / growth_divisor);
    return std::max(done, std::min(done + more, plan_.max_seeds));
  }

  /// Returns false if there was nothing left to run.
  bool run_round() {
    const bool is_refuted = std::ranges::any_of(results_, [](const Comparison& each) {
      return each.judgement.verdict == DiffVerdict::regressed;
    });
    std::vector<Task> tasks;
    for (std::size_t index = 0; index < results_.size(); ++index) {
      std::vector<RunPair>& pairs = results_[index].pairs;
      const std::vector<std::uint64_t>& seeds = scenarios_[index].seeds;
      const std::size_t wanted = wanted_seeds(index, is_refuted);
      for (std::size_t tried = seeds_tried(index); tried < wanted; ++tried) {
        tasks.push_back({index, pairs.size()});
        pairs.push_back(
            {tried < seeds.size() ? seeds[tried] : seeds.back() + tried - seeds.size() + 1});
      }
    }
    if (!tasks.empty()) {
      const std::function<void()> progress = plan_.begin_round(tasks.size());
      for_each_task(
          tasks.size(),
          [&](LazyRunners& runners, std::size_t index) {
            const bool is_usable = measure(runners, tasks[index]);
            progress();
            return is_usable;
          },
          [&](std::size_t index) { return tasks[index].scenario; });
    }
    for (std::size_t index = 0; index < results_.size(); ++index) {
      drop_failed_pairs(results_[index], skipped_[index]);
    }
    return !tasks.empty();
  }

  static void drop_failed_pairs(Comparison& result, const SkippedSeeds& skipped) {
    std::erase_if(result.pairs, [&](const RunPair& pair) {
      return result.failure || skipped.contains(pair.seed);
    });
    if (!result.pairs.empty()) {
      result.seed = result.pairs[0].seed;
    } else if (!result.failure) {
      result.failure = {true, skipped.begin()->second};
    }
  }

  void note_skipped_seeds(std::size_t index) {
    if (const SkippedSeeds& skipped = skipped_[index]; !skipped.empty()) {
      results_[index].notes.push_back(
          fmt::format("the base cannot run {} of the seeds, which are left out; on seed {}, {}",
                      skipped.size(), skipped.begin()->first, skipped.begin()->second));
    }
  }

  /// Returns false if the base fails. A suite then goes on without that seed, so that mending a
  /// rare crash does not hide a regression.
  bool measure(LazyRunners& runners, const Task& task) {
    RunPair& pair = results_[task.scenario].pairs[task.pair];
    const Scenario& scenario = *scenarios_[task.scenario].scenario;
    try {
      if (scenario.program) {
        const ProgramPair runs(builds_, scenario, pair.seed);
        pair = runs.measure();
        if (task.pair == 0) {
          results_[task.scenario].notes = runs.notes();
        }
      } else {
        pair = runners->measure(scenario, pair.seed);
      }
    } catch (const BuildFailure& failure) {
      if (!fails_alone(task.scenario)) {
        throw Error(fmt::format("{}, seed {}, in the {}: {}", scenarios_[task.scenario].name,
                                pair.seed, failure.is_base ? "base" : "head", failure.what()));
      }
      const std::lock_guard lock(failing_);
      if (!failure.is_base) {
        const auto [failed, is_first] = failed_seeds_.emplace(task.scenario, pair.seed);
        results_[task.scenario].seed = failed->second = std::min(failed->second, pair.seed);
        throw;
      }
      skipped_[task.scenario][pair.seed] = failure.what();
      return false;
    }
    for (RunDigest* run : {&pair.base, &pair.head}) {
      for (MetricGroup& group : run->summary.groups) {
        group.spread = task.pair < max_drawn_pairs ? group.spread : AccelDistribution{};
      }
    }
    return true;
  }

  /// Runs tasks on threads. A child process may be slow to start, so each thread reuses its own,
  /// unless it is timed: a process can be a little slower than its twin for all of its life.
  /// `work` returns whether the runners are still usable.
  void for_each_task(std::size_t count, const std::function<bool(LazyRunners&, std::size_t)>& work,
                     const std::function<std::size_t(std::size_t)>& scenario_of) {
    const std::size_t threads = std::min(count, threads_for(plan_.jobs));
    std::atomic<std::size_t> next = 0;
    for_each_index(threads, threads, [&](std::size_t /*thread*/) {
      LazyRunners runners(builds_);
      try {
        for (std::size_t index = next++; index < count; index = next++) {
          const bool is_usable =
              attempt(scenario_of(index), index, [&] { return work(runners, index); });
          if (!is_usable || builds_.timed) {
            runners.reset();
          }
        }
      } catch (...) {
        next = count;
        throw;
      }
    });
  }

  /// Runs a task unless its scenario has failed. Returns false if a build fails in it. Tasks begin
  /// in order, so the earliest to fail is the same on any number of threads.
  bool attempt(std::size_t scenario, std::size_t task, const std::function<bool()>& work) {
    Comparison& result = results_[scenario];
    if (const std::lock_guard lock(failing_); result.failure && task > failed_tasks_[scenario]) {
      return true;
    }
    try {
      return work();
    } catch (const BuildFailure& failure) {
      if (!fails_alone(scenario)) {
        throw;
      }
      const std::lock_guard lock(failing_);
      if (!result.failure || task < failed_tasks_[scenario]) {
        result.failure = {failure.is_base, failure.what()};
        failed_tasks_[scenario] = task;
      }
      return false;
    }
  }

  void find_divergence(LazyRunners& runners, const Scenario& scenario, Comparison& result) const {
    const RunPair* pair = first_differing_pair(result.pairs);
    result.seed = pair != nullptr ? pair->seed : result.seed;
    if (!scenario.program) {
      compare_builds(runners, scenario, pair != nullptr, result);
    } else if (pair != nullptr) {
      Comparison runs = ProgramPair(builds_, scenario, result.seed).compare();
      result.divergence = std::move(runs.divergence);
      result.rate = runs.rate;
    }
    if (pair != nullptr && !result.divergence) {
      result.notes.emplace_back(
          "a seed's difference did not recur, so a build is not deterministic");
    }
  }

  static void compare_builds(LazyRunners& runners, const Scenario& scenario, bool differ,
                             Comparison& result) {
    if (differ) {
      result.divergence = runners->find_divergence(scenario, result.seed).divergence;
    } else {
      runners->start(scenario, result.seed);
    }
    result.describe(runners->base().header(), runners->head().header());
    if (!scenario.inputs.empty()) {
      result.notes.emplace_back(
          "the inputs are recorded, so the players cannot react to a changed world");
    } else if (scenario.random_players && !runners->base_run(scenario, 0).random_players) {
      result.notes.emplace_back(
          "a build is of release 0.2.0, so both get the inputs of this build's random players");
    }
  }

  const Builds& builds_;
  const std::vector<ScenarioSeeds>& scenarios_;
  const ComparisonPlan& plan_;
  std::vector<Comparison> results_;
  std::vector<SkippedSeeds> skipped_;  ///< by scenario
  std::mutex failing_;
  std::map<std::size_t, std::size_t> failed_tasks_;    ///< by scenario
  std::map<std::size_t, std::uint64_t> failed_seeds_;  ///< likewise, of the head
};

}  // namespace

std::vector<Comparison> compare_scenarios(const Builds& builds,
                                          const std::vector<ScenarioSeeds>& scenarios,
                                          const ComparisonPlan& plan) {
  return scenarios.empty() ? std::vector<Comparison>{} : Schedule(builds, scenarios, plan).run();
}

}  // namespace lockstep
