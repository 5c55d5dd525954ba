#pragma once

// What a reader of `diff` needs first: the verdict on the whole, and each comparison in a line.

#include <span>

#include "replayer/compare/comparison.h"
#include "tools/app/report/report.h"

namespace lockstep {

DiffVerdict overall_verdict(std::span<const Comparison> comparisons);

/// Whether the only problem is a truncated or damaged file.
bool only_incomplete(std::span<const Comparison> comparisons, const Criteria& criteria);

/// Whether no tick was compared, as in a shard that got no seed.
bool compared_nothing(std::span<const Comparison> comparisons);

Severity severity_of(const Comparison& comparison);

/// Returns the worst thing that a comparison found, or else what it could hide.
std::string gist_of(const Comparison& comparison, const Criteria& criteria);

/// Says how large a loss, or how frequent a difference, the seeds could have missed.
std::string hidden_loss_text(const Comparison& comparison, const Criteria& criteria);

/// Returns that for any number of comparisons, after the losses that are seen but not yet shown.
std::vector<Row> hidden_loss_rows(std::span<const Comparison> comparisons,
                                  const Criteria& criteria);

/// Returns the sentence that opens a report whose items are those of `comparisons`.
std::string diff_sentence(const Report& report, std::span<const Comparison> comparisons,
                          const Criteria& criteria);

}  // namespace lockstep
