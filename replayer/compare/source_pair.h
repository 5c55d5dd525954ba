#pragma once

// What every comparison of stored runs asks of two of them.

#include "core/contract/field_diff.h"
#include "replayer/frames/stored_source.h"

namespace lockstep {

/// Throws `Error` unless both are of one kind and one game, and that kind allows `epsilon`.
void check_comparable(StoredSource& base, StoredSource& head, double epsilon);

/// Returns how the seeds and the setups differ, if both runs have them.
std::vector<FieldChange> setup_changes(const Header& base, const Header& head);

/// Whether the input of the current frame is known. A ring that began at a tick, and did not step
/// to it, stores no bytes for its input, which cannot be told from the default input.
bool knows_input(FrameSource& source);

/// Returns how the inputs of the current frames differ, if both are known.
std::vector<FieldChange> input_changes(FrameSource& base, FrameSource& head, double epsilon);

/// Whether the current frames have the same hashes, or are of traces that are within `epsilon`.
bool have_same_state(const FrameSource& base, const FrameSource& head, double epsilon);

}  // namespace lockstep
