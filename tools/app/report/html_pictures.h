#pragma once

// Prepares the data for the charts, maps and clips of an HTML report.

#include <string>

#include "tools/app/report/report.h"

namespace lockstep {

/// Sums the acceleration distributions of `runs`, for one kind, or for all if `kind` is empty.
AccelDistribution accel_distribution_of(const std::vector<MetricSummary>& runs,
                                        std::string_view kind = {});

/// Returns the data for an item's map and clip, as JSON that is safe within a script element.
/// report-data.js reads it. A large level is thinned out, starting far from the clip.
std::string pictures_json(const ReportItem& item);

}  // namespace lockstep
