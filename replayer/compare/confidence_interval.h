#pragma once

// Confidence intervals for the mean difference between paired runs. Each function returns an
// interval whose low end is too high with probability at most `risk`, and whose high end is too low
// with at most the same. docs/reference/verdicts.md has the formulas and their sources.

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

/// Student's t interval, for a number of pairs that was fixed in advance. Returns nothing for fewer
/// than two.
std::optional<ConfidenceInterval> student_interval(std::span<const double> differences,
                                                   double risk);

/// Wang and Ramdas's confidence sequence for the t-test. The risk covers all numbers of pairs at
/// once, so the caller may stop whenever it likes. Returns nothing while the pairs are too few.
std::optional<ConfidenceInterval> sequential_interval(std::span<const double> differences,
                                                      double risk);

/// Waudby-Smith and Ramdas's confidence sequence by betting, for differences of rare counts. It too
/// may be looked at any number of times. It is exact if no difference can be larger than 1 or the
/// largest so far. So pairs that all agree still leave room for an event that none has shown, but
/// not for a burst of them.
ConfidenceInterval betting_interval(std::span<const double> differences, double risk);

/// The exact sign test, for a number of pairs that was fixed in advance. Returns the chance that
/// fair coins would make at least as many of the differences that are not 0 negative.
double chance_of_so_many_losses(std::span<const double> differences);

}  // namespace lockstep
