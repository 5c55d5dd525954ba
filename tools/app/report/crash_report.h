#pragma once

// How reports describe a run that the game ended.

#include <string>

#include "core/contract/value.h"
#include "replayer/sweep/failure.h"

namespace lockstep {

/// Returns a line such as "CRASHED at tick 90 (1.50 s): the process exited with status 0".
std::string crash_headline(const Failure& crash);

/// Returns the crash's `kind` (crash, exception or hang), `tick` and `cause`.
Value crash_json(const Failure& crash);

}  // namespace lockstep
