#pragma once

#include <optional>

#include "recorder/run.h"
#include "recorder/writer.h"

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
  Capture(const Game& game, const RunSpec& spec, OutputFile& file, FlushPolicy flush_policy);

  /// Records `simulation`, which stands where `game.start(spec)` would leave it.
  Capture(const Game& game, const RunSpec& spec, std::unique_ptr<Simulation> simulation,
          OutputFile& file, FlushPolicy flush_policy);

  /// Steps and records one tick. If the game throws, the earlier ticks are written out first.
  void step(ByteView input);

  /// Records a step without simulating it, because it would crash or hang the game. Its tick
  /// repeats the previous tick's hashes. Only `finish` may follow.
  void note_fatal_step(ByteView input);

  /// Writes out the ticks so far.
  void flush() { writer_.flush(); }

  /// Adds the last keyframe and the end marker, and closes the file. `summary` is the run's
  /// metrics; without it they are worked out by replaying.
  void finish(std::optional<Document> summary = std::nullopt,
              std::optional<Document> failure = std::nullopt);

  [[nodiscard]] const Run& run() const { return run_; }

 private:
  void record(ByteView input);
  void complete_last_tick();
  void add_checkpoint(TickRecord& record) const;
  void add_keyframe(TickRecord& record) const;

  Run run_;
  Header header_;
  OutputFile& file_;
  Writer writer_;
};

}  // namespace lockstep
