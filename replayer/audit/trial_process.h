#pragma once

// Makes a whole run in a process that does nothing else. A server will not do for that: the timing
// of its messages changes which blocks are free, and so the addresses that the game gets.

#include <chrono>

#include "replayer/audit/audit.h"
#include "replayer/frames/loaded_recording.h"

namespace lockstep {

/// Starts such processes for one run, as `serve --once`.
class TrialProcesses {
 public:
  explicit TrialProcesses(const LoadedRecording& run);

  /// Returns a digest of every tick's hashes, or an empty string if the process fails or hangs.
  /// `on_wait` may throw to stop.
  std::string digest_of(const ChildCommand& child, const Trial& trial,
                        const std::function<void()>& on_wait);

 private:
  TemporaryFile recording_;
  std::optional<std::chrono::steady_clock::duration> first_took_;
};

/// The other side: makes the run of `recording`, and returns the line that holds its digest.
std::string run_trial(const Game& game, const std::filesystem::path& recording, const Trial& trial);

}  // namespace lockstep
