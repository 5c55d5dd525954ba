#pragma once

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

/// Student's interval for the mean of paired differences, which misses with probability `risk`.
/// Fewer than two give none.
///
/// Differences of rare `counts` often agree by chance, and then show too little spread. So their
/// interval is at least as wide as if each event had fallen to either side by the toss of a coin.
std::optional<ConfidenceInterval> interval_of(std::span<const double> differences, double risk,
                                              bool counts);

}  // namespace lockstep
