#pragma once

// A summary of metrics as recordings and the RPC hold it.

#include <optional>

#include "core/contract/document.h"
#include "recorder/reader.h"
#include "replayer/metrics/default_metrics.h"
#include "replayer/metrics/metric_values.h"

namespace lockstep {

/// Returns the summary in a layout that extends that of every earlier release.
Document summary_document(const MetricSummary& summary);

/// Returns what a golden keeps: the metrics of whole kinds, without their worst moments.
MetricSummary brief_summary(MetricSummary summary);

/// Reads a recording's metrics by field name. Returns nothing if they are absent or do not fit.
std::optional<MetricSummary> stored_summary(const Ending& ending);

/// Returns the default table's values for a kind or a class. Those that it lacks are left as 0.
DefaultFigures default_figures(const MetricSummary& summary, std::string_view kind,
                               std::string_view class_name = {});

}  // namespace lockstep
