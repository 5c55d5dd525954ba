#pragma once

#include <chrono>

#include "replayer/playback/scenario.h"
#include "replayer/process/process_pool.h"
#include "tools/app/cli/command.h"

namespace lockstep {

// How the commands that run a scenario read the options that they share.

namespace options {
Option seconds();
Option first_seed();
/// Of `sweep` and `shrink`.
Option tick_timeout();
}  // namespace options

/// `SCENARIO`, with `--seed`, `--seconds` and `--set`.
Scenario scenario_of(const Invocation& invocation);

/// The files that a scenario reads.
std::vector<std::filesystem::path> files_of(const Scenario& scenario);

/// `--seeds`, or else `usual` of them, from `--first-seed` or the scenario's own.
std::vector<std::uint64_t> seeds_of(const Invocation& invocation, const Scenario& scenario,
                                    std::uint64_t usual);

/// `--timeout`
std::chrono::milliseconds timeout_of(const Invocation& invocation);

/// `--jobs` and `--timeout`. Ctrl-C stops the jobs.
PoolOptions pool_options_of(const Invocation& invocation);

}  // namespace lockstep
