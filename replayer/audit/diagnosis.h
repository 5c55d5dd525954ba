#pragma once

// Finds the kind of a desync by experiment. The audit that fails does not tell it: a second run in
// one process differs from the first in its time, its addresses, its heap's contents and its
// globals. So runs are made under controlled conditions, with one thing changed at a time.

#include "replayer/audit/audit.h"

namespace lockstep {

/// Sets the kind of what `failed` has found, and how to repeat it. `library` is that audit's.
void diagnose(AuditFinding& finding, AuditKind failed, AuditSubject& subject,
              const PreloadedLibrary& library);

}  // namespace lockstep
