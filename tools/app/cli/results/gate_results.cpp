#include "tools/app/cli/results/gate_results.h"

#include "tools/app/cli/outputs.h"
#include "tools/app/cli/results/report_files.h"
#include "tools/app/report/mutation_report.h"

namespace lockstep {

Status status_of(const std::vector<GateRow>& lines) {
  Status status = Status::passed;
  for (const GateRow& line : lines) {
    status = worse_of(status, line.standing == GoldenStatus::error ? Status::unusable
                              : line.only_incomplete               ? Status::incomplete
                              : line.passed                        ? Status::passed
                                                                   : Status::differs);
  }
  return status;
}

JunitFile::JunitFile(const Invocation& invocation,
                     const std::vector<std::filesystem::path>& inputs) {
  open_report(file_, invocation, "--junit", ".xml", inputs);
}

void JunitFile::write(const std::vector<GateRow>& lines) {
  if (file_) {
    file_->write(gate_junit(lines));
    file_->commit();
  }
}

Option options::junit() { return {"--junit", "FILE", "Also write a gate's JUnit XML report"}; }

void report_gate(const Invocation& invocation, const GateResults& gate_results,
                 const Shard& shard) {
  Value json = gate_json(gate_results.lines);
  std::string text = gate_text(gate_results.lines);
  if (gate_results.mutants) {
    add_mutation(*gate_results.mutants, json, text);
  } else if (invocation.has("--mutate")) {
    text += "Nothing was mutated: every golden must pass first.\n";
  }
  shard.add_to(json, gate_results);
  invocation.report(json, text);
}

Status merge_gate(const Invocation& invocation, const AllShards& shards) {
  JunitFile junit(invocation, {shards.files.begin(), shards.files.end()});
  ReportFiles report(invocation, {shards.files.begin(), shards.files.end()});
  std::vector<std::vector<GateRow>> lines;
  std::vector<std::vector<Mutant>> mutants;
  for (GateResults& gate_results : shards.results_as<GateResults>()) {
    lines.push_back(std::move(gate_results.lines));
    if (gate_results.mutants) {
      mutants.push_back(std::move(*gate_results.mutants));
    }
  }
  GateResults whole{interleave_shards(lines), std::nullopt};
  if (mutants.size() == lines.size()) {
    whole.mutants = interleave_shards(mutants);
  } else if (!mutants.empty()) {
    throw Error("the goldens passed in some shards and failed in others");
  }
  report_gate(invocation, whole, Shard());
  junit.write(whole.lines);
  report.write(gate_report(whole.lines), [](ReportItem& /*item*/) {});
  return status_of(whole.lines);
}

}  // namespace lockstep
