#pragma once

#include <string>
#include <vector>

#include "replayer/gate/mutation.h"

namespace lockstep {

/// Adds what `--mutate` found to a gate's two reports.
void add_mutation(const std::vector<Mutant>& mutants, Value& json, std::string& text);

}  // namespace lockstep
