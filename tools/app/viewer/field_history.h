#pragma once

// Reads a field, or an entity's causes, over a range of ticks. Each call works for a short time and
// says where to go on, so that other requests do not wait for a whole chart.

#include "tools/app/viewer/messages.h"
#include "tools/app/viewer/runs/viewed_runs.h"

namespace lockstep::viewer {

/// Samples the number at `request.path` in the run and its ghost, or without a path the cause of
/// `request.entity`.
SamplesResponse read_samples(ViewedRuns& runs, const ViewRequest& request);

/// Lists the changes of the value at `request.path` in the solid run, and if asked in its ghost.
HistoryResponse read_history(ViewedRuns& runs, const ViewRequest& request);

}  // namespace lockstep::viewer
