#pragma once

#include "replayer/audit/audit.h"
#include "replayer/programs/program_run.h"

namespace lockstep {

/// Runs a scenario's program again, and compares its trace with that of `reference`. Of
/// `options.runs` in all, `process` makes one and `twice` the others; `restore` makes none. Throws
/// `ProgramError` if a run fails.
std::optional<AuditFinding> audit(AuditKind kind, const ProgramRun& reference,
                                  const AuditOptions& options);

}  // namespace lockstep
