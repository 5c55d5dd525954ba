#pragma once

#include <chrono>

#include "replayer/playback/scenario.h"
#include "replayer/process/child_process.h"
#include "replayer/process/process_pool.h"
#include "tools/app/cli/command.h"

namespace lockstep {

// The options shared by the commands that run a scenario.

namespace options {
Option seconds();
Option first_seed();
Option random();
/// The `--timeout` option of `sweep` and `shrink`.
Option tick_timeout();
/// That of the commands which watch only a scenario's program for hangs.
Option program_timeout();
}  // namespace options

/// Gives a scenario's program the `--timeout`.
void apply_timeout(Scenario& scenario, const Invocation& invocation);

/// Returns the scenario's tuning overrides with each `--set` applied.
TuningOverrides overrides_for(const Scenario& scenario, const Invocation& invocation);

/// Applies `--seconds`, `--timeout` and `--random`.
Scenario with_run_options(Scenario scenario, const Invocation& invocation);

/// Reads `SCENARIO`, and applies `--seed`, `--seconds` and `--set`.
Scenario scenario_of(const Invocation& invocation);

/// Starts that scenario once. If it cannot start, throws an `Error` with the place in its file.
void try_to_start(const Invocation& invocation);

/// Returns the files that a scenario reads.
std::vector<std::filesystem::path> files_of(const Scenario& scenario);

/// Returns `--seeds` seeds (`usual` by default), from `--first-seed` or the scenario's own seed.
std::vector<std::uint64_t> seeds_of(const Invocation& invocation, const Scenario& scenario,
                                    std::uint64_t usual);

/// Reads `--timeout`.
std::chrono::milliseconds timeout_of(const Invocation& invocation);

/// Returns how to start the build that an option names, which by default is this one.
ChildCommand build_command(const Invocation& invocation, const std::string& option);

/// Reads `--jobs` and `--timeout`. Ctrl-C stops the jobs.
PoolOptions pool_options_of(const Invocation& invocation);

}  // namespace lockstep
