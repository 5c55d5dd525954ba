#pragma once

// Formats the result of a replay and the evidence of a divergence.

#include <string>
#include <vector>

#include "replayer/playback/playback.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {

/// "DIVERGED at tick 412 (6.87 s), first in ai.traffic"
std::string replay_headline(const ReplayResult& result);

/// The evidence under the headline: damage, tuning, layout and fields. Each row has a label and a
/// text. `look` is the command that shows `file`, such as "lockstep view run.replay".
std::vector<Row> replay_details(const ReplayResult& result, const std::string& look);

/// The rows that say which fields differ, and whose they are.
std::vector<Row> field_details(const Divergence& divergence);

/// The rows that say which tuning differs from the recorded.
std::vector<Row> tuning_details(const std::vector<TuningChange>& changes);

/// A row for each of the first few changes, under its entity's name or else under `label`.
std::vector<Row> change_details(const std::string& label, const std::vector<FieldChange>& changes,
                                const std::map<std::int64_t, std::string>& entities = {});

Value::List changes_json(const std::vector<FieldChange>& changes);

/// `first_divergence` of the JSON reports.
Value divergence_json(const std::optional<Divergence>& divergence);

Value::Record replay_json(const ReplayResult& result);

}  // namespace lockstep
