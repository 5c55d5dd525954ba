#pragma once

// Random access to the ticks of a recording, for the viewer.

#include <chrono>

#include "replayer/process/child_process.h"
#include "tools/app/viewer/background_indexer.h"
#include "tools/app/viewer/frame_state.h"

namespace lockstep::viewer {

/// Seeks to any tick of a recording's inputs on one build. Every step of a seek is checked against
/// the indexer's hashes, or against the recording's where the indexer has not been yet.
class Seeker {
 public:
  /// Runs on `build`, or else here. `game` and `recording` outlive it. Throws `Error` when the run
  /// cannot start.
  Seeker(const Game& game, const LoadedRecording& recording, const TuningOverrides& overrides,
         const std::optional<ChildCommand>& build);

  /// A second place in the run of `first`, which outlives it. The two share one index.
  Seeker(const Seeker& first, std::chrono::milliseconds patience);

  /// Returns this build's frame at `tick`, or its last frame if it ends earlier. Returns nothing if
  /// that takes longer than a page should wait; call it again to continue.
  std::optional<FrameState> rerun(Tick tick);

  /// Returns the recorded frame, or the last keyframe up to `tick` where this build has diverged.
  /// A golden has none, and gives the last frame that this build reproduces.
  std::optional<FrameState> recorded(Tick tick);

  /// Returns what this build says of an entity after the step to `tick`. Returns nothing if that
  /// takes too long, as `rerun` does.
  std::optional<std::vector<Explanation>> explain(EntityId entity, Tick tick);

  /// Returns the tick from which `recorded` knows only keyframes, if there is one.
  [[nodiscard]] std::optional<Tick> keyframes_only_from() const;

  [[nodiscard]] const LoadedRecording& recording() const { return recording_; }
  [[nodiscard]] Locked<const RunIndex> index() const { return indexer_->index(); }
  [[nodiscard]] std::string build_name() const { return runner_->name(); }
  [[nodiscard]] Scenery scenery() { return runner_->scenery(); }

  /// False once a restored run has differed from the indexer's.
  [[nodiscard]] bool resumes() const { return resumes_; }
  /// False once a run from tick 0 has differed from the indexer's.
  [[nodiscard]] bool repeats() const { return repeats_; }

 private:
  /// What the runner's present state came from.
  enum class Origin { lost, start, snapshot, keyframe };

  /// Moves the runner to `tick`, or to its last if it ends earlier. False if that takes too long.
  bool seek(Tick tick);

  /// Moves the runner to the best starting point for reaching `tick`. False if there is none yet.
  bool approach(Tick tick);
  void restore(Origin origin, const FrameState& state);
  void step(Tick ticks);
  void check(Tick tick, const TickHashes& hashes);
  void distrust();

  const LoadedRecording& recording_;
  RunSpec spec_;
  StartRunner start_;
  std::unique_ptr<Runner> runner_;
  Header header_;  ///< the runner's, which it replaces at each start
  Origin origin_ = Origin::start;
  bool follows_recording_;    ///< whether the recording's keyframes are valid for this run
  bool has_stepped_ = false;  ///< since the runner was last started or restored
  bool resumes_ = true;
  bool repeats_ = true;
  std::chrono::milliseconds patience_{400};  ///< how long one call may seek
  std::shared_ptr<BackgroundIndexer> indexer_;
};

}  // namespace lockstep::viewer
