#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "core/base/random.h"
#include "recorder/run.h"
#include "replayer/gate/expectation_checker.h"
#include "replayer/metrics/metrics.h"
#include "replayer/sweep/failure.h"

namespace lockstep {

/// A run that checks at every tick that all state is finite and that the game's invariants hold.
/// For a while after ticks chosen by the seed, it also checks that a restored copy stays in sync,
/// if the game can be restored.
class CheckedRun {
 public:
  /// Starts the run and checks tick 0. Throws as `Game::start` does.
  CheckedRun(const Game& game, const RunSpec& spec, const Expectations& expectations);

  /// Steps and checks one tick. An exception becomes a failure. Do not call it after a failure.
  void step(ByteView input);

  /// Returns the first broken invariant, if any.
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }

  /// Returns `failure()`, or else the first expectation that fails if the run ends here.
  [[nodiscard]] std::optional<Failure> final_failure() const;

  [[nodiscard]] const Run& run() const { return run_; }

 private:
  struct ExpectationCheck {
    ExpectationCheck(Expectations one, TickRate rate)
        : expectation(std::move(one)), checker(expectation, rate) {}

    Expectations expectation;
    ExpectationChecker checker;
  };

  void check_tick(ByteView input);
  [[nodiscard]] std::optional<Violation> check_finite() const;
  std::optional<Violation> check_restore(ByteView input);

  const Game& game_;
  RunSpec spec_;
  Run run_;
  Sections sections_;
  std::unique_ptr<InvariantChecker> invariants_;
  Metrics metrics_;
  std::deque<ExpectationCheck> expectation_checks_;
  std::optional<Failure> failure_;

  std::optional<Run> copy_;  ///< reused, so that undeclared state persists in it and shows up
  Random gaps_;
  Tick restore_at_;
};

}  // namespace lockstep
