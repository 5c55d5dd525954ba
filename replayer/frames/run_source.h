#pragma once

#include "recorder/run.h"
#include "replayer/frames/frame_source.h"
#include "replayer/frames/renaming.h"

namespace lockstep {

/// The frames of a run in this process, one step at a time. It ends only when its consumer stops.
class RunSource final : public FrameSource {
 public:
  /// Starts the run, and throws as `Game::start` does. `game` outlives the source.
  /// Its observations are hashed as they were before `renamings`.
  RunSource(const Game& game, RunSpec spec, InputSource inputs,
            std::vector<Renaming> renamings = {})
      : game_(game),
        spec_(std::move(spec)),
        inputs_(std::move(inputs)),
        renamings_(std::move(renamings)),
        run_(game, spec_) {}

  /// Throws `StepError`.
  bool advance() override;
  const Header& header() override;
  [[nodiscard]] StateAccess state_access() const override { return StateAccess::every_tick; }
  std::optional<Keyframe> state() override {
    return take_keyframe(run_.simulation(), run_.observation());
  }
  [[nodiscard]] std::optional<std::vector<SectionHash>> section_hashes() const override {
    return run_.sections();
  }
  const Observation& observation() override { return run_.observation(); }

  /// Replaces the state with that of `tick`, which the next `advance` moves to.
  void restore(const Snapshot& snapshot, Tick tick);

  [[nodiscard]] const Run& run() const { return run_; }

 private:
  const Game& game_;
  RunSpec spec_;
  InputSource inputs_;
  std::vector<Renaming> renamings_;
  Run run_;
  bool stepping_ = false;  ///< false until the state that it started from has been a frame
  Bytes input_;
  std::optional<Header> header_;  ///< built on demand, since most runs never need it
};

}  // namespace lockstep
