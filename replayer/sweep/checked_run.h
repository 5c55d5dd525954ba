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

/// A run in which every tick is checked: that all state is finite, that the game's invariants hold,
/// and, for a while after ticks that the seed picks, that a restored copy goes on the same.
class CheckedRun {
 public:
  /// Tick 0, checked. Throws as `Game::start` does.
  CheckedRun(const Game& game, const RunSpec& spec, const Expectations& expectations);

  /// Only while there is no failure. What the game throws becomes one.
  void step(ByteView input);

  /// The first broken invariant.
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }

  /// That, or else the first expectation that fails if the run ends here.
  [[nodiscard]] std::optional<Failure> final_failure() const;

  [[nodiscard]] const Run& run() const { return run_; }

 private:
  struct ExpectationCheck {
    explicit ExpectationCheck(Expectations one)
        : expectation(std::move(one)), checker(expectation) {}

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

  std::optional<Run> copy_;  ///< made once, so state that is not declared lingers in it and shows
  Random gaps_;
  Tick restore_at_;
};

}  // namespace lockstep
