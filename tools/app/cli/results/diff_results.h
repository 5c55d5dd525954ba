#pragma once

// Judges and reports the results of `diff`, from one run or from merged shards.

#include "replayer/compare/comparison.h"
#include "tools/app/cli/results/shard.h"

namespace lockstep {

/// Judges the comparisons, and prints the report.
Status conclude_diff(const Invocation& invocation, std::vector<Comparison>& comparisons,
                     const Shard& shard);

/// Joins and reports the shards of a diff. `invocation` has `merge`'s options and the shards'.
Status merge_diff(const Invocation& invocation, const AllShards& shards);

}  // namespace lockstep
