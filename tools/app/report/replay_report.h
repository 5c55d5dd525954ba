#pragma once

// Formats the result of a replay and the evidence of a divergence.

#include <string>
#include <vector>

#include "replayer/playback/playback.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {

/// Returns a line such as "DIVERGED at tick 412 (6.87 s), first in ai.traffic".
std::string replay_headline(const ReplayResult& result);

/// Returns the evidence under the headline: damage, tuning, layout and fields. Each row has a label
/// and a text. `look` is the command that shows `file`, such as "lockstep view run.replay".
std::vector<Row> replay_details(const ReplayResult& result, const std::string& look);

/// Returns the row that ends a report with the `blame` command, if there is a write to find.
std::vector<Row> blame_details(const std::optional<Divergence>& divergence,
                               const std::string& command);

/// Returns the rows that say which fields differ, and whose they are.
std::vector<Row> field_details(const Divergence& divergence);

/// Returns the rows that list the tuning that differs from the recording's.
std::vector<Row> tuning_details(const std::vector<TuningChange>& changes);

/// Returns a row for each of the first few changes, under its entity's name or else under `label`.
std::vector<Row> change_details(const std::string& label, const std::vector<FieldChange>& changes,
                                const std::map<std::int64_t, std::string>& entities = {});

Value::List changes_json(const std::vector<FieldChange>& changes);

/// Returns the `first_divergence` field of the JSON reports.
Value divergence_json(const std::optional<Divergence>& divergence);

Value::Record replay_json(const ReplayResult& result);

/// Names the unusual floating-point settings of the recording and of this thread, if they diverge.
std::vector<Row> float_details(const ReplayResult& result, const Game& game);

}  // namespace lockstep
