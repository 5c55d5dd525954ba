#pragma once

// Formats the results of `sweep`.

#include <string>

#include "core/contract/value.h"
#include "replayer/sweep/sweep.h"

namespace lockstep {

Value sweep_json(const SweepResult& result);

/// Formats the text report. `program` starts each suggested command, and is already shell-quoted.
std::string sweep_text(const SweepResult& result, const std::string& program);

}  // namespace lockstep
