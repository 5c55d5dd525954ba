#pragma once

#include "replayer/expectations.h"
#include "tools/scenario/toml_source.h"
#include "tools/scenario/vocabulary.h"

namespace lockstep {

/// Reads the `[expect]` table of a scenario that lasts `ticks`. Throws `FieldError`, also for an
/// expectation that could never fail.
Expectations read_expectations(const Value& table, Tick ticks, const Vocabulary& names,
                               const TomlSource& source);

}  // namespace lockstep
