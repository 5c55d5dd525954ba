#pragma once

#include <functional>
#include <memory>

#include "recorder/output_file.h"
#include "replayer/process/process_pool.h"
#include "replayer/sweep/checked_run.h"

// One checked run in a process of its own: what `sweep` does for each seed, and `shrink` for each
// try.
namespace lockstep {

/// Who plays in a run that is at tick 0; it gives null when nobody does.
using ScriptFactory = std::function<std::unique_ptr<Script>(const Run&)>;

/// In a job: steps on to `last_tick` or to a failure, and gives the job's answer.
Bytes run_checked(CheckedRun& run, Script* players, Tick last_tick, Heartbeat& heartbeat);

/// In its parent: how that job failed, if it did.
std::optional<Failure> failure_in(const JobResult& result);

/// Starts a job that makes the failed run again and records it into `file`. A fatal step is stored
/// and not taken. `done` hears whether `file` is whole and ready to commit; it is not for a run
/// that fails as it starts, or in another way this time. A failed write is an `Error` in the
/// parent.
void start_recording(ProcessPool& pool, const Game& game, const RunSpec& spec,
                     const ScriptFactory& script_factory, const Failure& failure, OutputFile& file,
                     std::function<void(bool)> done);

}  // namespace lockstep
