#include "tools/app/cli/commands/commands.h"
#include "tools/app/cli/commands/sweep.h"
#include "tools/app/cli/results/diff_results.h"
#include "tools/app/cli/results/gate_results.h"
#include "tools/app/cli/results/report_files.h"

namespace lockstep {
namespace {

void refuse(const Invocation& invocation, const std::string& command,
            const std::vector<std::string>& options) {
  for (const std::string& option : options) {
    if (invocation.has(option)) {
      throw Error(std::string(option).append(": there is no such report of a ").append(command));
    }
  }
}

Status merge(const Invocation& invocation) {
  const AllShards shards = read_shards(invocation.texts("RESULT"));
  Invocation whole = invocation;
  for (const auto& [option, value] : shards.workload.options) {
    // A shard file must not choose which report files are written.
    if (option != "--junit" && option != "--html" && option != "--markdown") {
      whole.given[option].push_back(value);
    }
  }
  const std::string& command = shards.workload.command;
  if (command == "gate") {
    return merge_gate(whole, shards);
  }
  if (command == "diff") {
    refuse(invocation, command, {"--junit"});
    return merge_diff(whole, shards);
  }
  if (command == "sweep") {
    refuse(invocation, command, {"--junit", "--html", "--markdown"});
    return merge_sweep(whole, shards);
  }
  throw Error(shards.files[0] + ": it is a shard of the unknown command '" + command + "'");
}

}  // namespace

Command merge_command() {
  return {"merge",
          "Join the shards of a gate, diff or sweep into the report of the whole",
          "shard-1.json shard-2.json --junit gate.xml",
          {{"RESULT", "", "What each shard printed with --shard I/N --json", true, true},
           options::junit(),
           options::markdown(),
           {"--html", "FILE", "Also write a page, which opens offline"},
           options::json()},
          merge};
}

}  // namespace lockstep
