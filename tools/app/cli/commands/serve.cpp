#include <cstdio>

#include "replayer/audit/trial_process.h"
#include "replayer/process/remote_runner.h"
#include "tools/app/cli/commands/commands.h"

namespace lockstep {

Command serve_command() {
  return {
      "serve",
      "Run simulations for another build, over stdin and stdout; `diff` starts it",
      "",
      {{"--once", "RECORDING", "For `check`: only run this recording, and print a digest of it"},
       {"--twice", "", "With --once: print that of a second run"},
       {"--scripted", "", "With --once: let the game's script play"}},
      [](const Invocation& invocation) {
        if (const std::optional<std::string> file = invocation.text("--once")) {
          const Trial trial{.is_second_run = invocation.has("--twice"),
                            .is_scripted = invocation.has("--scripted")};
          std::fputs(run_trial(invocation.game, *file, trial).c_str(), stdout);
        } else {
          serve_rpc(invocation.game);
        }
        return Status::passed;
      }};
}

}  // namespace lockstep
