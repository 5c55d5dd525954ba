#pragma once

// Formats the metrics of a run or a speed trace.

#include <string>

#include "core/contract/value.h"
#include "replayer/metrics/metric_values.h"

namespace lockstep {

/// Returns an object per kind: its metrics, `worst`, and the same for each of its `classes`. The
/// counters are under `counter`, and the metrics of no kind under `game`.
Value metrics_json(const MetricSummary& summary);

/// Formats a table per kind, with a column per class, then its worst moments.
std::string metrics_text(const MetricSummary& summary);

/// Returns one line per metric of each kind, so that a text diff shows only those that changed.
/// A metric of the game's own is left out while it is 0.
std::string metrics_lines(const MetricSummary& summary);

}  // namespace lockstep
