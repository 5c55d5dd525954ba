#pragma once

#include "core/contract/value.h"
#include "replayer/programs/program.h"

namespace lockstep {

/// Reads a scenario's `[run]`, which messages call `path`. Throws `FieldError`.
ScenarioProgram read_program(Value table, const std::string& path,
                             const std::filesystem::path& scenario, std::optional<double> seconds);

/// Shortens the names in `[expect]` or `[metrics]` as those of a trace are shortened.
Value with_short_names(Value table);

}  // namespace lockstep
