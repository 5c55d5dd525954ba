#pragma once

#include <optional>

#include "recorder/live/session_writer.h"
#include "recorder/live/state_packer.h"
#include "recorder/run.h"

namespace lockstep {

/// Steps a game and records it, for scripted and live play alike.
///
///     OutputFile file({path, force});
///     Capture capture(game, spec, file, FlushPolicy::live);
///     file.publish();  // from here on, a crash leaves a usable prefix
///     while (playing) capture.step(input);
///     capture.finish(summary);
class Capture {
 public:
  /// Starts the run, and writes the header and tick 0. `file` outlives the capture.
  Capture(const Game& game, const RunSpec& spec, OutputFile& file, FlushPolicy flush_policy,
          const CaptureOptions& options = {});

  /// Steps and records one tick. If the game throws, the earlier ticks are written out first.
  /// Throws `Error`, and does not step, if the state has changed since the last tick.
  void step(ByteView input);

  /// Marks the tick that the next `step` records, as a moment to find again. `subject` is the
  /// entity to look at, or none. No hash changes.
  void mark_next(EntityId subject) { writer_.mark_next(subject); }

  /// Restores `snapshot`, which was taken at `tick`, and drops the later ticks. Throws `Error`, and
  /// drops nothing, if `tick` is outside the rollback window or had another state.
  void roll_back(Tick tick, const Snapshot& snapshot);

  /// Records a step without simulating it, because it would crash or hang the game. Its tick
  /// repeats the previous tick's hashes. Only `finish` may follow.
  void note_fatal_step(ByteView input) { writer_.append_fatal(input, hashed()); }

  /// Writes out the ticks so far, except those in the rollback window.
  void flush() { writer_.flush(); }

  /// Adds the last keyframe and the end marker, and closes the file. `summary` is the run's
  /// metrics; without it they are worked out by replaying.
  void finish(std::optional<Document> summary = std::nullopt,
              std::optional<Document> failure = std::nullopt);

  [[nodiscard]] const Run& run() const { return run_; }

 private:
  [[nodiscard]] HashedState hashed() const;
  void require_unchanged_state();

  Run run_;
  OutputFile& file_;
  SessionWriter writer_;
  std::optional<StatePacker> rewind_check_;
};

}  // namespace lockstep
