#pragma once

// Formats the results of `diff`.

#include <span>
#include <string>

#include "replayer/compare/comparison.h"
#include "tools/app/report/report.h"

namespace lockstep {

/// Formats one comparison with its evidence and all its metrics, or several, the worst first, with
/// the metrics that moved.
std::string diff_text(std::span<const Comparison> comparisons, const Criteria& criteria);

/// Builds the report, without pictures or the commands that reproduce it.
Report diff_report(std::span<const Comparison> comparisons, const Criteria& criteria);

/// Returns the JSON object of one comparison, or a list of several under `files`. A suite of one
/// has both.
Value diff_json(std::span<const Comparison> comparisons, const Criteria& criteria, bool is_suite);

}  // namespace lockstep
