#pragma once

#include "replayer/process/child_process.h"
#include "tools/app/viewer/background_indexer.h"

namespace lockstep::viewer {

/// One tick of a run.
struct FrameState {
  Tick tick = 0;
  const Header* header = nullptr;
  Keyframe frame;  ///< without sections when only the observation is known
};

/// A tape's inputs on one build, in which any tick can be sought. Every step that a seek makes is
/// checked against the survey's hashes, or beyond those against the tape's.
class Seeker {
 public:
  /// Runs on `build`, or else here. `game` and `recording` outlive it. Throws `Error` when the run
  /// cannot start.
  Seeker(const Game& game, const LoadedRecording& recording, const TuningOverrides& overrides,
         const std::optional<ChildCommand>& build);

  /// What the build makes of the inputs, at `tick` or at its last. Nothing when that takes longer
  /// than a page should wait: ask again.
  std::optional<FrameState> rerun(Tick tick);

  /// What was recorded. Where the build no longer makes that, the last keyframe up to `tick`.
  std::optional<FrameState> recorded(Tick tick);

  /// The tick from which `recorded` knows only keyframes, if there is one.
  [[nodiscard]] std::optional<Tick> keyframes_only_from() const;

  [[nodiscard]] const LoadedRecording& recording() const { return recording_; }
  [[nodiscard]] Locked<const RunIndex> index() const { return indexer_.index(); }
  [[nodiscard]] std::string build_name() const { return runner_->name(); }
  [[nodiscard]] Scenery scenery() { return runner_->scenery(); }

  /// False once a restored run has gone another way than the survey.
  [[nodiscard]] bool resumes() const { return resumes_; }
  /// False once a run from tick 0 has.
  [[nodiscard]] bool repeats() const { return repeats_; }

 private:
  /// What the runner's present state came from.
  enum class Origin { lost, start, snapshot, keyframe };

  /// Puts the runner at the best place from which to step to `tick`. False when there is none yet.
  bool approach(Tick tick);
  void restore(Origin origin, const FrameState& state);
  void step(Tick ticks);
  void check(Tick tick, const TickHashes& hashes);
  void distrust();

  const LoadedRecording& recording_;
  RunSpec spec_;
  std::unique_ptr<Runner> runner_;
  Header header_;  ///< the runner's, which it replaces at each start
  Origin origin_ = Origin::start;
  bool follows_recording_;  ///< whether the tape's keyframes are taken for states of this run
  bool resumes_ = true;
  bool repeats_ = true;
  BackgroundIndexer indexer_;
};

}  // namespace lockstep::viewer
