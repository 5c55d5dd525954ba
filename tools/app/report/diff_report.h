#pragma once

// Formats the results of `diff`.

#include <span>
#include <string>

#include "replayer/compare/comparison.h"
#include "tools/app/report/report.h"

namespace lockstep {

/// Formats each comparison as a headline, the evidence of its first divergence, and its metrics
/// unless all are identical.
std::string diff_text(std::span<const Comparison> comparisons, const Criteria& criteria);

/// Builds the report, without pictures or the commands that reproduce it.
Report diff_report(std::span<const Comparison> comparisons, const Criteria& criteria);

/// Returns the JSON object of one comparison, or a list of several under `files`.
Value diff_json(std::span<const Comparison> comparisons, const Criteria& criteria);

}  // namespace lockstep
