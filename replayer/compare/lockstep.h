#pragma once

// Drives two runners side by side.

#include <optional>

#include "replayer/frames/run_cursor.h"
#include "replayer/frames/runner.h"
#include "replayer/playback/scenario.h"

namespace lockstep {

struct LockstepOptions {
  Tick last_tick = 0;
  /// Called once for each side, since a source of inputs is consumed.
  std::function<InputSource()> make_inputs = [] { return InputSource{}; };
  bool random_players = false;
};

struct LockstepResult {
  Verdict verdict = Verdict::identical;
  Tick last_tick = 0;  ///< the last tick compared
  /// Its fields are diffed at the divergent tick itself. If the builds' structs differ, that is the
  /// first tick at which a common field differs, or failing that the first at which the hashes do.
  std::optional<Divergence> divergence;
};

/// Compares two runs from their current tick, which must be the same. They may end slightly past
/// the last tick compared. Throws `Error` if a game fails before the runs visibly differ.
LockstepResult run_in_lockstep(Runner& base, Runner& head, const LockstepOptions& options);

/// Starts both runs and compares them, and then again to find the system that differs first.
LockstepResult find_divergence(const ClipSource& base, const ClipSource& head);

}  // namespace lockstep
