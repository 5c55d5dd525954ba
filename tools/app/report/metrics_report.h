#pragma once

// Formats the metrics of a run or a speed trace.

#include <functional>
#include <string>

#include "core/contract/value.h"
#include "replayer/metrics/metric_values.h"

namespace lockstep {

/// Returns an object per kind: its metrics, `worst`, and the same for each of its `classes`. The
/// counters are under `counter`, and the metrics of no kind under `game`.
Value metrics_json(const MetricSummary& summary);

using LookCommand = std::function<std::string(const SampleLocation&)>;

/// Formats a table per kind, with a column per class, then its worst moments. `look_at` gives
/// the command that shows a moment of an entity, for a line under each kind's worst braking.
std::string metrics_text(const MetricSummary& summary, const LookCommand& look_at = {});

/// Returns a line for each metric that is not 0, under its kind. No line is padded, so a text diff
/// shows only those that changed.
std::string metrics_outline(const MetricSummary& summary);

/// Returns the metrics as the summary of a golden in format 1 or 2 lists them.
std::string metrics_lines(const MetricSummary& summary);

}  // namespace lockstep
