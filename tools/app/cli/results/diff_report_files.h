#pragma once

// Builds and writes the HTML and Markdown reports of `diff`.

#include "replayer/compare/comparison.h"
#include "tools/app/cli/results/report_files.h"

namespace lockstep {

/// Builds the report with the commands that reproduce each result, but without pictures.
Report make_diff_report(const Invocation& invocation, bool of_two_recordings,
                        const std::vector<Comparison>& comparisons);

/// Adds the metric summaries that a scenario's charts are drawn from.
void add_summaries(ReportItem& item, const Comparison& comparison);

/// Writes the report files. `builds` is null when two recordings were compared.
void write_diff_reports(ReportFiles& files, const Invocation& invocation, const Builds* builds,
                        const std::map<std::string, Scenario>& scenarios,
                        const std::vector<Comparison>& comparisons);

}  // namespace lockstep
