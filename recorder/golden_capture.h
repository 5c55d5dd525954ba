#pragma once

#include <vector>

#include "recorder/output_file.h"
#include "recorder/recording.h"
#include "recorder/run.h"

namespace lockstep {

/// Steps a game and writes a compact recording, for git: short hashes, only the layouts that the
/// run uses, and no keyframes. What it uses is known only at the end, so ticks wait in memory.
class GoldenCapture {
 public:
  /// Starts the run. Throws as `Game::start` does.
  GoldenCapture(const Game& game, const RunSpec& spec);

  /// Throws `StepError`.
  void step(ByteView input);

  /// Writes the file and closes it. Call it once.
  void finish(OutputFile& file, const Document& summary);

  [[nodiscard]] const Run& run() const { return run_; }

 private:
  void record(ByteView input);
  void add_checkpoint();
  void prune_header();

  Run run_;
  Header header_;
  HashChain chain_;
  std::vector<TickRecord> ticks_;
};

}  // namespace lockstep
