#pragma once

#include <span>
#include <string>

#include "replayer/compare/comparison.h"
#include "tools/app/report/report.h"

namespace lockstep {

/// For each: a headline, the evidence of its first divergence, and the metrics unless all are
/// identical.
std::string diff_text(std::span<const Comparison> comparisons, const Criteria& criteria);

/// Without its pictures and the commands that reproduce.
Report diff_report(std::span<const Comparison> comparisons, const Criteria& criteria);

/// The object of one comparison, or of several under `files`.
Value diff_json(std::span<const Comparison> comparisons, const Criteria& criteria);

}  // namespace lockstep
