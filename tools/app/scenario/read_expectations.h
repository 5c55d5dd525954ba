#pragma once

#include "core/contract/vocabulary.h"
#include "replayer/gate/expectations.h"
#include "tools/app/scenario/toml_source.h"

namespace lockstep {

/// Reads the `[expect]` table of a scenario that lasts `ticks`. Throws `FieldError`, also for an
/// expectation that could never fail.
Expectations read_expectations(const Value& table, Tick ticks, const Vocabulary& names,
                               const TomlSource& source);

}  // namespace lockstep
