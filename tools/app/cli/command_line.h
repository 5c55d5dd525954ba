#pragma once

#include <vector>

#include "tools/app/cli/command.h"

namespace lockstep {

/// Runs the whole command line for a game, plus its `extra` commands. Returns the exit status.
///
///     int main(int argc, char** argv) { return lockstep::run_command_line(MyGame{}, argc, argv); }
int run_command_line(const Game& game, int argc, char** argv, std::vector<Command> extra = {});

}  // namespace lockstep
