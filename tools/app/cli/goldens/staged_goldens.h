#pragma once

// Checks scenarios and records their new goldens under temporary names, so that `accept` can then
// publish all of them or none.

#include "replayer/gate/golden.h"
#include "tools/app/cli/command.h"
#include "tools/app/scenario/suite.h"

namespace lockstep {

/// A scenario's new golden files, written to disk but not yet renamed into place.
struct StagedGolden {
  GoldenStatus standing = GoldenStatus::no_scenario;
  bool older_layout = false;
  bool older_metrics = false;
  std::vector<std::string> failures;  ///< of expectations, or the game's crash
  std::optional<OutputFile> golden;
  std::optional<OutputFile> text;

  /// Publishes the recording last. If that is cut short, the gate fails until `accept` runs again.
  void publish();
};

/// Stages the file of the goldens' tuning in `folder`, unless it has this build's already.
void stage_tuning(std::optional<OutputFile>& file, const Game& game,
                  const std::filesystem::path& folder);

/// Stages a golden for each entry that needs one, or for all with `--force`. Throws `Error` where
/// that would lose a file.
std::vector<StagedGolden> stage_goldens(const Invocation& invocation,
                                        const std::vector<SuiteEntry>& suite);

}  // namespace lockstep
