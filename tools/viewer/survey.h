#pragma once

#include <kj/mutex.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "tools/viewer/logs.h"
#include "tools/viewer/tape.h"

namespace lockstep::viewer {

/// Starts a runner at tick 0, on the thread that calls it.
using StartRunner = std::function<std::unique_ptr<Runner>()>;

struct Findings {
  std::vector<TickHashes> hashes;  ///< of each tick that has been run, from 0
  Parting from_tape;
  SnapshotLog snapshots;
  SpeedLog speeds;
  EventLog events;
  bool done = false;
  std::string failure;  ///< why it ended before the tape did
};

/// Runs a tape's inputs once from tick 0, on a thread of its own. It never restores, so what it
/// finds is what the build does.
class Survey {
 public:
  /// `tape` outlives it.
  Survey(const Tape& tape, StartRunner start);
  ~Survey();

  /// So far. The survey waits while this is held.
  [[nodiscard]] kj::Locked<const Findings> findings() const { return findings_.lockShared(); }

  /// The survey rests while this is held, and leaves the processor to someone who waits.
  [[nodiscard]] std::unique_lock<std::mutex> rest() { return std::unique_lock(resting_); }

 private:
  void run(Runner& runner);
  void note(Runner& runner, Tick tick, const TickHashes& hashes);

  const Tape& tape_;
  kj::MutexGuarded<Findings> findings_;
  std::mutex resting_;
  std::atomic<bool> stopped_ = false;
  std::thread thread_;
};

}  // namespace lockstep::viewer
