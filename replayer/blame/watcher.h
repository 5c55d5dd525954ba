#pragma once

// Watches the writes to a field of this process's own run, through gdb.

#include "recorder/run.h"
#include "replayer/blame/watched_writes.h"
#include "replayer/process/child_process.h"

namespace lockstep {

/// gdb sets the watchpoints and unwinds the stacks; watch.py is its side of the talk. This process
/// knows what the fields are and where they lie. After each hit gdb sends it a signal, whose
/// handler reads the fields and says what to watch next, so gdb needs no types and calls no
/// function.
class FieldWatcher {
 public:
  /// Calls `step`, which steps `run` once, with gdb attached. It does so in a forked copy, unless
  /// this process has other threads.
  WatchedWrites watch(const Run& run, const std::function<std::string()>& step,
                      const WatchRequest& request);

 private:
  bool start_gdb();

  std::optional<ChildProcess> gdb_;
};

}  // namespace lockstep
