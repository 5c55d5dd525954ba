#pragma once

// Runs a scenario's program to its end, and watches it for crashes and hangs.

#include <functional>

#include "replayer/programs/program.h"
#include "replayer/sweep/failure.h"
#include "replayer/text/temporary_file.h"

namespace lockstep {

struct ProgramOutcome {
  std::optional<Failure> failure;  ///< without its tick
  std::string stderr_tail;         ///< its last lines, each after `stderr_mark`
};

/// Leaves whatever trace it wrote in `trace`. Throws `Error` if it cannot be started. `on_wait` is
/// called often, and may throw to stop.
ProgramOutcome run_program(const ScenarioProgram& program, std::uint64_t seed, TemporaryFile& trace,
                           const std::function<void()>& on_wait);

}  // namespace lockstep
