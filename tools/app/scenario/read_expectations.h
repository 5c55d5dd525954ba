#pragma once

#include "core/contract/vocabulary.h"
#include "replayer/gate/expectations.h"
#include "tools/app/scenario/toml_source.h"

namespace lockstep {

struct KnownMetrics {
  MetricTable table;                            ///< with the scenario's rows
  std::span<const MetricDeclaration> declared;  ///< those rows
};

/// Reads the `[expect]` table of a scenario that lasts `ticks`. Throws `FieldError`, also for an
/// expectation that could never fail.
Expectations read_expectations(const Value& table, Tick ticks, const KnownMetrics& metrics,
                               const Vocabulary& names, const TomlSource& source);

}  // namespace lockstep
