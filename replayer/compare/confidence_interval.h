#pragma once

// Confidence intervals for the difference between paired runs.

#include <optional>
#include <span>

#include "core/base/fields.h"

namespace lockstep {

struct ConfidenceInterval {
  double low = 0.0;
  double high = 0.0;
  LOCKSTEP_FIELDS(low, high)
};

double mean_of(std::span<const double> values);

/// Returns Student's t interval for the mean of paired differences, which misses the true mean with
/// probability `risk`. Returns nothing for fewer than two differences.
///
/// Differences of rare `counts` often agree by chance, which understates their variance. Their
/// interval is therefore at least as wide as if each event had been assigned a side by a coin toss.
std::optional<ConfidenceInterval> interval_of(std::span<const double> differences, double risk,
                                              bool counts);

}  // namespace lockstep
