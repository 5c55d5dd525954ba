#pragma once

// Decides which seeds of which scenarios to run on two builds, and runs them.

#include "replayer/compare/comparison.h"

namespace lockstep {

/// A scenario of a suite gets more than this many seeds only if its runs differ.
inline constexpr std::size_t screening_seeds = 3;
inline constexpr std::size_t proof_screening_seeds = 10;

struct ScenarioSeeds {
  std::string name;
  const Scenario* scenario = nullptr;
  std::vector<std::uint64_t> seeds;  ///< rising; a proof goes on after the last
};

struct ComparisonPlan {
  Criteria criteria;
  /// Whether the scenarios are a whole suite. They are then screened, and one that a build cannot
  /// run is reported rather than being an `Error`.
  bool is_suite = false;
  std::size_t max_seeds = 0;  ///< of each scenario, when proving
  std::size_t jobs = 0;       ///< 0 means one per core
  /// Called before each round with its number of pairs. Its result is called after each of them, on
  /// any thread.
  std::function<std::function<void()>(std::size_t pairs)> begin_round;
};

/// Returns a comparison for each scenario, with its first divergence. `judge_comparisons` gives the
/// verdicts. The result does not depend on `jobs`.
std::vector<Comparison> compare_scenarios(const Builds& builds,
                                          const std::vector<ScenarioSeeds>& scenarios,
                                          const ComparisonPlan& plan);

}  // namespace lockstep
