#pragma once

#include "replayer/comparison.h"
#include "tools/cli/review_files.h"

namespace lockstep {

/// `builds` is null when the one comparison is of two recordings.
void write_diff_review(ReviewFiles& files, const Invocation& invocation, const Builds* builds,
                       const std::vector<Comparison>& comparisons, const Criteria& criteria);

}  // namespace lockstep
