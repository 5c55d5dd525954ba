#pragma once

// Minimises a failing run.

#include <vector>

#include "replayer/sweep/isolated_run.h"

namespace lockstep {

/// The input of each step, of which the first leads to tick 1.
using Steps = std::vector<Bytes>;

/// Counts the steps that have an input.
std::size_t count_inputs(const Steps& steps);

/// Looks for fewer inputs and fewer ticks that fail the same way, by delta debugging. The result
/// does not depend on the number of jobs.
class Shrinker {
 public:
  /// Runs the original steps once, and checks `expectations` at the end.
  Shrinker(const Game& game, RunSpec spec, Steps steps, const Expectations& expectations,
           const PoolOptions& options);

  /// Returns the failure of the smallest run so far, or nothing if the original does not fail.
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }
  [[nodiscard]] const Steps& steps() const { return best_; }
  [[nodiscard]] std::size_t tries() const { return tries_; }

  /// Returns true if it stopped because no cut helps, and false if it reached `max_tries`. If
  /// `on_wait` throws, the smallest run so far is kept.
  bool shrink(std::size_t max_tries);

  /// Records the best run and commits `file`.
  void save(OutputFile& file, const PoolOptions& options) const;

 private:
  /// Steps to try, of which the first `same` are those of the best run.
  struct Cut {
    std::size_t same = 0;
    Steps steps;
  };

  /// Returns the cut with a given index. A pass's cuts go from the start of the run to its end.
  using Pass = std::function<std::optional<Cut>(std::size_t)>;

  void cut_tail();
  [[nodiscard]] std::optional<Cut> without_inputs(std::size_t count, std::size_t number) const;
  [[nodiscard]] std::optional<Cut> without_idle(std::size_t count, std::size_t number) const;
  void run_pass(const Pass& pass);
  std::optional<std::size_t> take_first_that_fails(std::vector<Cut> cuts);
  void advance_to(std::size_t tick);

  const Game& game_;
  RunSpec spec_;
  PoolOptions options_;
  Steps best_;
  std::optional<Failure> failure_;
  std::size_t longest_ = 0;
  std::size_t tries_ = 0;
  std::size_t max_tries_ = 0;
  std::optional<CheckedRun> prefix_;  ///< a prefix of the best run; attempts fork from it
};

}  // namespace lockstep
