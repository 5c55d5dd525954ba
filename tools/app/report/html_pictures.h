#pragma once

#include <string>

#include "tools/app/report/report.h"

namespace lockstep {

/// The spreads of a side's runs, added up: those of one kind, or of all when `kind` is empty.
AccelDistribution spread_of(const std::vector<MetricSummary>& runs, std::string_view kind = {});

/// What an item's map and clip are drawn from, as JSON that is safe within a script element.
/// report-data.js reads it. A large level is thinned out, away from the clip first.
std::string pictures_json(const ReportItem& item);

}  // namespace lockstep
