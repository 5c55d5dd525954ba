#pragma once

#include <functional>
#include <memory>

#include "recorder/output_file.h"
#include "replayer/process/process_pool.h"
#include "replayer/sweep/checked_run.h"

// Runs one `CheckedRun` in its own process, as `sweep` does for each seed and `shrink` for each
// attempt.
namespace lockstep {

/// Creates the script for a run that is at tick 0. Returns null if there are no players.
using ScriptFactory = std::function<std::unique_ptr<Script>(const Run&)>;

/// Runs in the child: steps until `last_tick` or a failure, and returns the serialised result.
Bytes run_checked(CheckedRun& run, Script* players, Tick last_tick);

/// Runs in the parent: returns the job's failure, if it had one.
std::optional<Failure> failure_in(const JobResult& result);

/// Returns how a job without an answer ended.
Failure fatal_failure(const JobResult& result);

/// Starts a job that repeats the failed run and records it into `file`. A fatal step is recorded
/// but not simulated. `done` passes its argument to `was_recorded`.
void start_recording(ProcessPool& pool, const Game& game, const RunSpec& spec,
                     const ScriptFactory& script_factory, const Failure& failure, OutputFile& file,
                     ProcessPool::Done done);

/// Whether the file is complete and ready to commit, which it is not if the run fails at startup or
/// fails differently this time. Throws `Error` for a failed write.
bool was_recorded(const JobResult& result);

}  // namespace lockstep
