#pragma once

// Finds the first write that differs, among all the fields that a system leaves different.

#include "replayer/blame/blame.h"
#include "replayer/compare/first_system.h"

namespace lockstep {

using Cursors = std::array<RunCursor, 2>;  ///< of the base and of the head

/// Sets the field and the writes of `found`, or adds a note on why it cannot.
void find_write(Cursors& cursors, const FirstSystem& system, Blame& found);

/// Adds a note if the build that gave `stack` should be rebuilt with line tables, or if the
/// innermost frame's source cannot be quoted.
void note_missing_lines(const std::vector<StackFrame>& stack, const Runner& runner, Blame& found);

}  // namespace lockstep
