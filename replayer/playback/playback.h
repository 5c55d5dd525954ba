#pragma once

// Replays a recording on this build and checks it against the recorded hashes.

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "recorder/reader.h"
#include "replayer/compare/divergence.h"
#include "replayer/frames/recorded_source.h"
#include "replayer/frames/run_source.h"

namespace lockstep {

/// Called at each frame of a run, from its first. It may throw to stop the run.
using Observer = std::function<void(FrameSource& source)>;

struct TuningChange {
  std::string key;
  std::optional<double> base;  ///< as recorded, or in the base build
  std::optional<double> head;  ///< in this replay, or in the head build
  LOCKSTEP_FIELDS(key, base, head)
};

std::vector<TuningChange> tuning_changes(const TuningOverrides& base, const TuningOverrides& head);

/// Returns the tuning that a recording was made with. Where a golden's is unknown, this build's
/// defaults stand in.
TuningOverrides recorded_tuning(const Header& header, const Game& game);

/// Returns the layout of a recording's inputs: this build's own, if a golden's is a part of it.
Type recorded_input_type(const Header& header, const Game& game);

/// Returns `spec` with `overrides` applied on top of its own.
RunSpec overridden(RunSpec spec, const TuningOverrides& overrides);

/// Returns `spec` with the tuning recorded in `header`, as far as this build's ranges allow.
RunSpec with_recorded_tuning(RunSpec spec, const Header& header, const Game& game);

/// Runs `action`, and prefixes any `Error` that it throws with the file's name.
template <class Action>
auto with_path_context(const std::filesystem::path& path, Action&& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(path.string() + ": " + error.what());
  }
}

struct PlayOptions {
  Observer observer{};
  bool to_the_end = false;          ///< go on simulating when a divergence has been explained
  std::optional<Tick> last_tick{};  ///< stop here at the latest
};

/// How a replay departs from its recording, besides in its tuning.
struct ReplayEdits {
  std::optional<Document> setup{};  ///< in place of the recorded one
  std::vector<Renaming> renamings{};
};

struct ReplayResult {
  Verdict verdict = Verdict::identical;
  Tick ticks = 0;  ///< the steps that were compared
  Ending ending;
  std::optional<Divergence> divergence;
  std::vector<TuningChange> tuning;
  BuildIdentity recorded_by;
  TickRate rate{};
  std::vector<std::string> notes{};  ///< on how a trace was read
};

/// Returns the recording's `RunSpec` as this build would write it. Throws `Error` for another
/// game's, and for a ring that lacks tick 0.
RunSpec recorded_spec(const Header& header, const Game& game);

/// The same for a caller that does not run from tick 0, so it takes any ring of the game.
RunSpec spec_to_restore_in(const Header& header, const Game& game);

/// Shows every frame of a file to the observer: a recording's by replaying it, and a trace's as
/// they are written, which is always `identical`. A saved ring is replayed only for `overrides`.
ReplayResult play_file(const Game& game, const std::filesystem::path& file,
                       const TuningOverrides& overrides, const PlayOptions& options);

/// Runs a recording's inputs on this build and compares every tick. A ring that lacks tick 0 is
/// restored at its first tick.
class Playback {
 public:
  /// `overrides` go on top of the recording's own. A file with nothing to replay is an `Error` that
  /// names it.
  Playback(const Game& game, std::filesystem::path path, const TuningOverrides& overrides = {},
           ReplayEdits edits = {});

  /// Call it once. Damage ends the comparison, and is in the result.
  ReplayResult play(const PlayOptions& options = {});

  [[nodiscard]] const Header& header() const { return reader_.header(); }

  /// Returns the run, which is at the first tick before `play`, and afterwards where that stopped.
  [[nodiscard]] const Run& run() const { return rerun_->run(); }

 private:
  void restore_first_tick();

  /// A file holds the state of few ticks, or of none. If this build reproduces it under the
  /// recorded tuning, that run stands in for it, and gives the exact tick, the system and the
  /// fields.
  [[nodiscard]] std::optional<Divergence> explain_by_old_tuning() const;

  const Game& game_;
  ReplayEdits edits_;
  RunSpec spec_;
  std::filesystem::path path_;
  Reader reader_;
  RecordedSource recorded_;
  std::optional<RunSource> rerun_;
  std::vector<TuningChange> tuning_;
};

}  // namespace lockstep
