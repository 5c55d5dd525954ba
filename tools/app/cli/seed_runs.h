#pragma once

// Checks a scenario that has `seeds` in place of a golden.

#include "replayer/gate/golden.h"
#include "tools/app/cli/isolation.h"
#include "tools/app/scenario/suite.h"

namespace lockstep {

struct SeedCheck {
  GoldenCheck check;
  std::optional<Failure> crash{};       ///< of the first seed that crashed
  std::optional<std::uint64_t> seed{};  ///< the one to look at, if the scenario fails
  double seconds = 0.0;                 ///< of wall time, summed over the seeds
};

/// Starts a job for each seed. `done` is called once all have ended. `game` and `entry` outlive
/// the jobs.
void start_seed_runs(Isolation& isolation, const Game& game, const SuiteEntry& entry,
                     const TuningOverrides& overrides, const std::function<void(SeedCheck)>& done);

}  // namespace lockstep
