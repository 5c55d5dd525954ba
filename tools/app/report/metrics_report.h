#pragma once

#include <string>

#include "core/contract/value.h"
#include "replayer/metrics/metric_values.h"

namespace lockstep {

/// An object per kind: its figures, `worst`, and the same for each of its `classes`.
Value metrics_json(const MetricSummary& summary);

/// A table per kind, with a column per class, then its worst moments.
std::string metrics_text(const MetricSummary& summary);

/// One line per figure of each kind, so that a diff shows just those that moved.
std::string metrics_lines(const MetricSummary& summary);

}  // namespace lockstep
