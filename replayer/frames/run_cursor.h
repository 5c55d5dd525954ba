#pragma once

#include "replayer/frames/runner_source.h"

namespace lockstep {

/// Where a run begins, if that is not at tick 0.
struct SavedStart {
  Tick tick = 0;
  Snapshot state;
};

/// Everything needed to simulate a run again.
struct ClipSource {
  Runner& runner;
  RunSpec spec;
  Tick last_tick = 0;
  /// Called for each run. An empty source leaves the playing to the game.
  std::function<InputSource()> make_inputs;
  bool random_players = false;
  std::optional<SavedStart> saved_start{};

  [[nodiscard]] Tick first_tick() const { return saved_start ? saved_start->tick : 0; }

  /// Puts the runner at the run's first tick.
  void start() const;
};

/// Returns the frames of a run that has been started, with the state of each.
inline RunnerSource frames_with_states(const ClipSource& run) {
  return {run.runner, {run.last_tick, run.make_inputs(), true, run.random_players}};
}

/// Takes a runner to any tick of a run, so that the next step can be looked into.
class RunCursor {
 public:
  explicit RunCursor(ClipSource run) : run_(std::move(run)) {}

  /// Brings the runner to `tick`, from the start unless it is on its way there, and returns the
  /// step that follows. Throws `RunFailure`.
  StepBatch step_after(Tick tick);

  [[nodiscard]] const ClipSource& run() const { return run_; }

 private:
  StepBatch next_steps(Tick count);

  ClipSource run_;
  bool is_started_ = false;
  InputSource inputs_;
  Tick inputs_read_ = 0;  ///< the tick that the last input led to
  Bytes last_input_;
};

}  // namespace lockstep
