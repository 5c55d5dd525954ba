#pragma once

// Checks a scenario against its golden, the recording that was accepted for it.

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "replayer/playback/scenario.h"

namespace lockstep {

/// The result of checking a scenario against its golden. Reports spell these with hyphens.
LOCKSTEP_ENUM(GoldenStatus, identical, state_only, diverged, expectation_failed, stale, damaged,
              no_golden, no_scenario, error, crashed, stale_summary, held)

/// How a scenario with `seeds` fared.
struct SeedTally {
  std::uint32_t count = 0;
  std::uint32_t needed = 0;
  std::vector<std::uint64_t> failed{};  ///< the seeds on which an expectation fails
  std::uint64_t ticks = 0;

  [[nodiscard]] std::uint64_t held() const { return count - failed.size(); }
};

/// What a check may do differently from the golden's run.
struct GoldenOptions {
  TuningOverrides overrides{};
  /// Whether an edited setup that changes no observation is `state_only`, and not `stale`.
  bool tries_edited_setup = false;
  std::vector<Renaming> renamings{};
};

struct GoldenCheck {
  GoldenStatus standing = GoldenStatus::identical;
  std::vector<std::string> reasons{};  ///< what was edited, or what could not be read
  std::optional<ReplayResult> replay{};
  std::vector<std::string> failures{};  ///< of expectations; judged unless the replay diverged
  std::vector<std::string> warnings{};  ///< of refused commands, or of a trace; they fail nothing
  bool older_layout = false;            ///< of its state, setup or inputs; that alone passes
  bool older_metrics = false;           ///< its summary is of another table; that alone passes
  std::optional<SeedTally> seeds{};     ///< in place of `replay`

  /// Whether the golden no longer stands for the scenario's run on this build.
  [[nodiscard]] bool needs_renewal() const {
    return !replay || replay->verdict != Verdict::identical ||
           (standing != GoldenStatus::identical && standing != GoldenStatus::expectation_failed &&
            standing != GoldenStatus::stale_summary);
  }
};

/// Lists how the scenario differs from a recording's seed, length, tuning and setup.
std::vector<std::string> edits_since(const Game& game, const Scenario& scenario,
                                     const std::filesystem::path& recording);

/// Checks that the golden was recorded from this scenario, replays it, and checks the expectations.
/// `each_tick` may throw to stop. An `Error` becomes the status `error`, unless it is a
/// `ProgramError`.
GoldenCheck check_golden(const Game& game, const Scenario& scenario,
                         const std::filesystem::path& golden, const GoldenOptions& options,
                         const std::function<void()>& each_tick);

}  // namespace lockstep
