#pragma once

// The charts of a report, as inline SVG: they show without scripts, and report.css colours them.

#include <string>

#include "tools/app/report/report.h"

namespace lockstep {

/// Draws a metric's interval and change, beside zero and its margin. Empty without an interval.
std::string interval_chart(const MetricChange& metric);

/// Draws the share of samples at each acceleration, on a logarithmic scale so that the tails show.
/// `base` may have no samples.
std::string distribution_chart(const AccelDistribution& base, const AccelDistribution& head);

}  // namespace lockstep
