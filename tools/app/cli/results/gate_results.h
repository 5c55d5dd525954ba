#pragma once

// Reports the results of `gate`, from one run or from merged shards.

#include "replayer/gate/mutation.h"
#include "tools/app/cli/results/shard.h"
#include "tools/app/report/gate_report.h"

namespace lockstep {

/// What a gate found, or one shard of it.
struct GateResults {
  std::vector<GateRow> lines;
  std::optional<std::vector<Mutant>> mutants;  ///< none without `--mutate`, or if a golden failed
  LOCKSTEP_FIELDS(lines, mutants)
};

Status status_of(const std::vector<GateRow>& lines);

/// The file of `--junit`. It is opened at once, so that a bad path fails before the long work.
class JunitFile {
 public:
  JunitFile(const Invocation& invocation, const std::vector<std::filesystem::path>& inputs);

  void write(const std::vector<GateRow>& lines);

 private:
  std::optional<OutputFile> file_;
};

namespace options {
Option junit();
}  // namespace options

void report_gate(const Invocation& invocation, const GateResults& gate_results, const Shard& shard);

/// Joins and reports the shards of a gate. `invocation` has `merge`'s options and the shards'.
Status merge_gate(const Invocation& invocation, const AllShards& shards);

}  // namespace lockstep
