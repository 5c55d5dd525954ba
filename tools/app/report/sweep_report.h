#pragma once

// Formats the results of `sweep`.

#include <string>

#include "core/contract/value.h"
#include "replayer/sweep/sweep.h"

namespace lockstep {

Value sweep_json(const SweepResult& result);

/// `program` starts each suggested command, and is already quoted for the shell.
std::string sweep_text(const SweepResult& result, const std::string& program);

}  // namespace lockstep
