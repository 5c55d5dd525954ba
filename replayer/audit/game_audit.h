#pragma once

#include "replayer/audit/audit.h"
#include "replayer/frames/loaded_recording.h"

namespace lockstep {

/// Returns the subject for a game that links Lockstep. `reference` comes from `record_in_memory`;
/// `is_scripted` says that the game's script played it. `game` and `options` outlive the result.
std::unique_ptr<AuditSubject> game_subject(const Game& game, LoadedRecording reference,
                                           bool is_scripted, const AuditOptions& options);

}  // namespace lockstep
