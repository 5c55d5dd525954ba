#pragma once

#include "core/contract/vocabulary.h"
#include "replayer/gate/expectations.h"
#include "tools/app/scenario/toml_source.h"

namespace lockstep {

/// The latest time that a rule may name.
struct RunLength {
  Tick ticks = 0;
  TickRate rate;
};

struct KnownMetrics {
  MetricTable table;                            ///< with the scenario's rows
  std::span<const MetricDeclaration> declared;  ///< those rows
};

/// Reads the `[expect]` table of a scenario that lasts `ticks`. Throws `FieldError`, also for an
/// expectation that could never fail.
Expectations read_expectations(const Value& table, RunLength length, const KnownMetrics& metrics,
                               const Vocabulary& names, const TomlSource& source);

}  // namespace lockstep
