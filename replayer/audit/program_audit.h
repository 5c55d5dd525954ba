#pragma once

#include "replayer/audit/audit.h"
#include "replayer/programs/program_run.h"

namespace lockstep {

/// Returns the subject for a scenario's program. Of `options.runs` plain runs, `process` makes one
/// and `twice` all others but the reference. `options` outlives the result.
std::unique_ptr<AuditSubject> program_subject(std::unique_ptr<ProgramRun> reference,
                                              const AuditOptions& options);

}  // namespace lockstep
