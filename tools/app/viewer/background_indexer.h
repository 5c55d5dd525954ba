#pragma once

// Indexes a whole run in the background, so that the viewer can seek in it and chart it.

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "replayer/frames/loaded_recording.h"
#include "replayer/frames/runner.h"
#include "tools/app/viewer/entity_log.h"
#include "tools/app/viewer/run_logs.h"

namespace lockstep::viewer {

/// Starts a runner at tick 0, on the thread that calls it.
using StartRunner = std::function<std::unique_ptr<Runner>()>;

struct RunIndex {
  std::vector<TickHashes> hashes{};  ///< of each tick that has been run, from 0
  FirstDivergence from_recording{};
  SnapshotLog snapshots;
  SpeedLog speeds;
  EventLog events{};
  EntityLog entities{};
  bool done = false;
  std::string failure{};  ///< why it ended before the recording did
};

/// A reference to data, with the lock that guards it. It uses a standard lock because
/// ThreadSanitizer cannot see that of `kj::MutexGuarded`.
template <class T>
struct Locked {
  std::unique_lock<std::recursive_mutex> lock;
  T& value;

  T* operator->() const { return &value; }
  T& operator*() const { return value; }
};

/// Runs a recording's inputs once from tick 0, on its own thread. It never restores a snapshot, so
/// its results are the reference for this build.
class BackgroundIndexer {
 public:
  /// `recording` outlives it.
  BackgroundIndexer(const LoadedRecording& recording, StartRunner start);
  ~BackgroundIndexer();

  /// Returns the index so far. The indexer blocks while the result is held.
  [[nodiscard]] Locked<const RunIndex> index() const { return {std::unique_lock(mutex_), index_}; }

  /// Pauses the indexer while the result is held, to free the CPU for a waiting request.
  [[nodiscard]] std::unique_lock<std::mutex> pause() { return std::unique_lock(pause_mutex_); }

 private:
  Locked<RunIndex> mutable_index() { return {std::unique_lock(mutex_), index_}; }
  void run(Runner& runner);
  void add_to_index(FrameSource& source);

  const LoadedRecording& recording_;
  mutable std::recursive_mutex mutex_;
  RunIndex index_;
  std::mutex pause_mutex_;
  std::atomic<bool> stopped_ = false;
  std::thread thread_;
};

}  // namespace lockstep::viewer
