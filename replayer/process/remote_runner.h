#pragma once

#include "replayer/frames/runner.h"
#include "replayer/process/child_process.h"

namespace lockstep {

/// Runs in another build of `game`, which it starts with the word `serve`. Throws `Error` when that
/// does not answer, speaks another protocol version or is another game.
///
/// Keys of the setup, the tuning and the inputs that the other build lacks are left out while they
/// are at their defaults, and are an `Error` otherwise.
std::unique_ptr<Runner> remote_runner(const Game& game, const ChildCommand& child);

/// The other end: runs `game` for whoever holds stdin and stdout, until they close. Whatever the
/// game prints to stdout goes to stderr.
void serve_rpc(const Game& game);

}  // namespace lockstep
