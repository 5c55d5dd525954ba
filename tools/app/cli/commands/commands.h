#pragma once

// The commands that every game gets, each in the file of its name.

#include "tools/app/cli/command.h"

namespace lockstep {

Command record_command();
Command replay_command();
Command metrics_command();
Command export_command();
Command inspect_command();
Command view_command();
Command recover_command();
Command diff_command();
Command blame_command();
Command gate_command();
Command accept_command();
Command check_command();
Command sweep_command();
Command shrink_command();
Command merge_command();
Command tuning_command();
Command serve_command();

inline std::vector<Command> common_commands() {
  return {record_command(), replay_command(),  view_command(),    metrics_command(),
          export_command(), inspect_command(), recover_command(), diff_command(),
          blame_command(),  gate_command(),    accept_command(),  check_command(),
          sweep_command(),  shrink_command(),  merge_command(),   tuning_command(),
          serve_command()};
}

}  // namespace lockstep
