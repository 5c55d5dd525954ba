#pragma once

#include "replayer/compare/comparison.h"
#include "tools/app/cli/results/report_files.h"

namespace lockstep {

/// With the commands that reproduce, and without pictures.
Report make_diff_report(const Invocation& invocation, bool of_two_recordings,
                        const std::vector<Comparison>& comparisons);

/// What the charts of a scenario are drawn from.
void add_summaries(ReportItem& item, const Comparison& comparison);

/// `builds` is null when the one comparison is of two recordings.
void write_diff_reports(ReportFiles& files, const Invocation& invocation, const Builds* builds,
                        const std::vector<Comparison>& comparisons);

}  // namespace lockstep
