#pragma once

// Adapts a `Runner` to a `FrameSource`.

#include <string>

#include "replayer/frames/frame_source.h"
#include "replayer/frames/runner.h"

namespace lockstep {

/// Thrown when the game fails to complete a step.
class RunFailure : public Error {
 public:
  RunFailure(const Runner& runner, std::string why);

  std::string cause;  ///< the game's own message, with the tick
};

struct RunnerSourceOptions {
  Tick last_tick = 0;
  InputSource inputs{};
  /// Whether the state of every tick is available. Otherwise only that of a batch's last tick is.
  bool keep_states = false;
  bool random_players = false;
  Watcher watcher{};  ///< sees each tick after the first, ahead of the current frame
  bool timed = false;
};

/// The frames of a `Runner`, which may be another build, from the tick that it stands at. Steps are
/// requested in batches, so the runner may be ahead of the current frame.
class RunnerSource final : public FrameSource {
 public:
  /// `runner` has been started, and outlives the source.
  RunnerSource(Runner& runner, RunnerSourceOptions options)
      : runner_(runner), options_(std::move(options)) {}

  /// Throws `RunFailure` on reaching a step that the game could not make.
  bool advance() override;
  const Header& header() override { return runner_.header(); }
  [[nodiscard]] StateAccess state_access() const override {
    return options_.keep_states ? StateAccess::every_tick : StateAccess::none;
  }
  std::optional<Keyframe> state() override;
  void discard_states() override { options_.keep_states = false; }

  /// Ends a batch at `tick`, so that the runner stands there when that frame is current.
  void end_batch_at(Tick tick) { batch_end_ = tick; }

  /// Advances until `tick` is the current frame and the runner stands there. Returns false if the
  /// run ends before it.
  bool advance_to(Tick tick);

  /// Makes the runner's present tick the current frame again, after the runner was restored.
  void reload() { set_frame({runner_.tick(), {}, runner_.hashes()}); }

 private:
  void request_batch();

  Runner& runner_;
  RunnerSourceOptions options_;
  bool started_ = false;
  Tick batch_end_ = 0;
  StepBatch batch_;
  StepResult result_;
  std::size_t next_ = 0;  ///< the index in `result_` of the next frame
};

}  // namespace lockstep
