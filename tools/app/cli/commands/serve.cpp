#include "replayer/process/remote_runner.h"
#include "tools/app/cli/commands/commands.h"

namespace lockstep {

Command serve_command() {
  return {"serve",
          "Run simulations for another build, over stdin and stdout; `diff` starts it",
          "",
          {},
          [](const Invocation& invocation) {
            serve_rpc(invocation.game);
            return Status::passed;
          }};
}

}  // namespace lockstep
