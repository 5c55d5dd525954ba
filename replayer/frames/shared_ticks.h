#pragma once

#include "replayer/frames/stored_source.h"

namespace lockstep {

/// Limits two recordings, of which at least one is a saved ring, to the ticks that both hold: peers
/// seldom save at the same tick. Throws `Error` if they share none.
void keep_shared_ticks(std::array<std::unique_ptr<StoredSource>, 2>& runs);

}  // namespace lockstep
