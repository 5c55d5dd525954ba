#pragma once

// Runs a scenario on many seeds to find failures.

#include <filesystem>
#include <functional>
#include <vector>

#include "replayer/playback/scenario.h"
#include "replayer/sweep/isolated_run.h"

namespace lockstep {

struct SweepPlan {
  std::vector<std::uint64_t> seeds;
  bool random_players = false;
  std::filesystem::path folder;  ///< made when the first failure is saved
  std::string stem;              ///< a failure is saved as `stem-SEED.replay`
  /// The rules for replacing a file; its path is unused. Without `force`, ours is numbered instead.
  Destination replacing{};
};

struct SweepFailure {
  std::uint64_t seed = 0;
  std::string reason;
  std::optional<std::string> file;  ///< none when the run could not be made again, or not saved
  std::string rule;
  Tick tick = 0;
  std::optional<std::string> write_error{};
  LOCKSTEP_FIELDS(seed, reason, file, rule, tick, write_error)
};

struct SweepResult {
  std::uint64_t runs = 0;
  std::uint64_t ticks = 0;
  std::vector<SweepFailure> failures;  ///< by rising seed
  double seconds = 0.0;                ///< simulated
  bool has_inputs = true;              ///< which `shrink` needs, and a program lacks
  LOCKSTEP_FIELDS(runs, ticks, failures, seconds, has_inputs)

  void add(const SweepResult& other);
};

/// Does a checked run of the scenario for each seed, and saves those that fail. `report` is called
/// as each run ends, so finished results survive an exception from `options.on_wait`.
void sweep(const Game& game, const Scenario& scenario, const SweepPlan& plan,
           const PoolOptions& options, const std::function<void(const SweepResult&)>& report);

}  // namespace lockstep
