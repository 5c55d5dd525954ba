#pragma once

// How reports describe a run that the game ended.

#include <string>

#include "core/contract/value.h"
#include "replayer/sweep/failure.h"
#include "tools/app/report/plain_text.h"

namespace lockstep {

/// Returns a line such as "CRASHED at tick 90 (1.50 s): the process exited with status 0".
std::string crash_headline(const Failure& crash, std::optional<TickRate> rate);

/// These split a message that may end with a program's stderr.
std::string without_stderr(const std::string& message);
std::string stderr_text(const std::string& message);
std::vector<Row> stderr_rows(const std::string& message);

/// Returns the crash's `kind` (crash, exception or hang), `tick` and `cause`.
Value crash_json(const Failure& crash);

}  // namespace lockstep
