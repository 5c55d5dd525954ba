#pragma once

// The steps that `gate` and `accept` share. Both run them in the game's own process.

#include "replayer/gate/golden.h"
#include "tools/app/scenario/suite.h"

namespace lockstep {

/// Checks an entry that has a scenario. If that cannot start, throws an `Error` with the place in
/// its file.
GoldenCheck check_entry(const Game& game, const SuiteEntry& entry, const GoldenOptions& options);

/// Returns the metrics that a golden stores, or nothing if it is missing or unreadable.
std::optional<MetricSummary> golden_metrics(const std::filesystem::path& golden);

/// Returns the path of the summary beside a golden.
std::filesystem::path summary_path(std::filesystem::path golden);

/// Returns why `file` does not hold `summary`, or nothing if it does. Line endings are ignored,
/// since git may convert them.
std::optional<std::string> summary_mismatch(const std::filesystem::path& file,
                                            const std::string& summary);

}  // namespace lockstep
