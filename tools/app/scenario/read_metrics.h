#pragma once

#include "core/contract/vocabulary.h"
#include "replayer/metrics/metric_rules.h"

namespace lockstep {

/// Reads a scenario's `[metrics]`. Throws `FieldError`.
std::vector<MetricDeclaration> read_metric_declarations(const Value& table, const Game& game,
                                                        const Vocabulary& names);

/// Parses a margin such as `0.5` or `5%`. Returns nothing for other text, or one below 0.
std::optional<MetricMargin> parse_margin(std::string_view text);

}  // namespace lockstep
