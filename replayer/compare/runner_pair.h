#pragma once

// Runs a scenario's seeds on two builds. This process measures both from their observations, so one
// table and one definition of each metric judge both.

#include <functional>
#include <memory>

#include "replayer/compare/lockstep.h"
#include "replayer/compare/run_pair.h"
#include "replayer/playback/clip.h"

namespace lockstep {

/// The builds to compare, and how the head differs. Each thread makes runners of its own.
struct Builds {
  const Game& game;
  std::function<std::unique_ptr<Runner>()> base;
  std::function<std::unique_ptr<Runner>()> head;
  TuningOverrides head_overrides{};
  bool reseed = false;  ///< whether the head gets seeds of its own
  bool timed = false;   ///< whether their cost is measured; each must then be a process of its own
};

/// Thrown when a build that did start cannot run a scenario.
class BuildFailure : public Error {
 public:
  BuildFailure(const Error& error, bool of_base) : Error(error.what()), is_base(of_base) {}

  bool is_base;
};

/// A runner of each build. After a `BuildFailure` it is unusable.
class RunnerPair {
 public:
  /// Starts both builds. `builds` outlives the pair.
  explicit RunnerPair(const Builds& builds);

  /// Runs one seed to its end on both builds, and measures it.
  RunPair measure(const Scenario& scenario, std::uint64_t seed);

  /// Starts one seed on both builds, whose headers then describe them.
  void start(const Scenario& scenario, std::uint64_t seed);

  /// Runs one seed on both builds side by side, up to their first visible difference.
  LockstepResult find_divergence(const Scenario& scenario, std::uint64_t seed);

  /// Returns what is needed to run one seed on a build.
  [[nodiscard]] ClipSource base_run(const Scenario& scenario, std::uint64_t seed) const;
  [[nodiscard]] ClipSource head_run(const Scenario& scenario, std::uint64_t seed) const;

  [[nodiscard]] Runner& base() const { return *base_; }
  [[nodiscard]] Runner& head() const { return *head_; }

 private:
  const Builds& builds_;
  std::unique_ptr<Runner> base_;
  std::unique_ptr<Runner> head_;
};

}  // namespace lockstep
