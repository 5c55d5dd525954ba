#pragma once

// Writes the HTML and Markdown reports of `gate`.

#include "tools/app/cli/results/report_files.h"
#include "tools/app/report/gate_report.h"
#include "tools/app/scenario/suite.h"

namespace lockstep {

/// What the process that checked a scenario hands back.
struct CheckedEntry {
  GateRow line;
  std::optional<ClipFocus> divergence{};  ///< the moment to show
  LOCKSTEP_FIELDS(line, divergence)
};

/// Writes the report files. `results` has one entry for each of `suite`, in the same order.
void write_gate_reports(ReportFiles& files, const Invocation& invocation,
                        const std::vector<SuiteEntry>& suite,
                        const std::vector<CheckedEntry>& results,
                        const std::vector<GateRow>& lines);

}  // namespace lockstep
