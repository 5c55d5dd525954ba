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
  /// What runs in place of a scenario's own program, on each side.
  std::optional<std::string> base_program{};
  std::optional<std::string> head_program{};

  [[nodiscard]] std::uint64_t head_seed(std::uint64_t seed) const {
    // Far from any seed that the base could get in the same comparison.
    constexpr std::uint64_t offset = std::uint64_t{0x9E37'79B9} << 16U | 0x7F4BU;
    return reseed ? seed + offset : seed;
  }
};

/// Thrown when a build that did start cannot run a scenario.
class BuildFailure : public Error {
 public:
  BuildFailure(const Error& error, bool of_base) : Error(error.what()), is_base(of_base) {}

  bool is_base;
};

/// Runs `action`, and turns any `Error` into a `BuildFailure` of one side.
template <class Action>
auto attributed(bool to_base, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw BuildFailure(error, to_base);
  }
}

/// A runner of each build. After a `BuildFailure` it is unusable.
class RunnerPair {
 public:
  /// Starts both builds. `builds` outlives the pair.
  explicit RunnerPair(const Builds& builds);

  /// Runs one seed to its end on both builds, and measures it.
  RunPair measure(const Scenario& scenario, std::uint64_t seed);

  /// Starts one seed on both builds, whose headers then describe them.
  void start(const Scenario& scenario, std::uint64_t seed);

  /// Runs one seed on both builds side by side, up to their first visible difference, and
  /// again to find the system that differs first.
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
