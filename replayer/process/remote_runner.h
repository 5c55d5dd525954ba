#pragma once

// Both ends of running a game in another build, over RPC.

#include "replayer/frames/runner.h"
#include "replayer/process/child_process.h"

namespace lockstep {

/// Returns a runner for another build of `game`, which it starts with the argument `serve`. Throws
/// `Error` if that build does not answer, has another protocol version or is another game.
///
/// Keys of the setup, the tuning and the inputs that the other build lacks are left out while they
/// are at their defaults, and are an `Error` otherwise.
std::unique_ptr<Runner> remote_runner(const Game& game, const ChildCommand& child);

/// Serves `game` over stdin and stdout until they close. Anything that the game prints to stdout is
/// redirected to stderr.
void serve_rpc(const Game& game);

}  // namespace lockstep
