#pragma once

#include "replayer/compare/comparison.h"
#include "replayer/programs/program_run.h"

namespace lockstep {

/// One seed of a scenario's program, run on both sides of a comparison.
class ProgramPair {
 public:
  /// Throws `BuildFailure` if either side fails, and `Error` if it cannot be started.
  ProgramPair(const Builds& builds, const Scenario& scenario, std::uint64_t seed);

  /// Runs that agree within the scenario's tolerance count as one run.
  [[nodiscard]] RunPair measure() const;

  [[nodiscard]] Comparison compare() const;

  /// Returns what a reader of its metrics should know.
  [[nodiscard]] std::vector<std::string> notes() const;

  [[nodiscard]] const ProgramRun& base() const { return base_; }
  [[nodiscard]] const ProgramRun& head() const { return head_; }

 private:
  ProgramRun head_;
  ProgramRun base_;
};

/// Compares a program's run with an earlier trace, under its scenario's tolerance.
Comparison compare_with(StoredSource& earlier, const ProgramRun& run);

}  // namespace lockstep
