#pragma once

#include <string>

#include "core/contract/value.h"
#include "replayer/sweep/sweep.h"

namespace lockstep {

Value sweep_json(const SweepResult& result);

/// `program` is what the suggested commands start with, as a shell's word.
std::string sweep_text(const SweepResult& result, const std::string& program);

}  // namespace lockstep
