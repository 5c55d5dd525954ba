#pragma once

// Reaches one tick of a long recording without replaying all that comes before it.

#include "replayer/playback/playback.h"

namespace lockstep {

struct SeekResult {
  bool is_keyframe = false;  ///< so nothing was simulated
  Ending ending;
};

/// Shows `tick` to the observer: as stored if it has a keyframe, or else by replaying from the
/// keyframe before it. Returns nothing, and shows nothing, unless the file is a recording with both
/// ticks, and this build reproduces all from the one to the other.
std::optional<SeekResult> seek(const Game& game, const std::filesystem::path& file, Tick tick,
                               const Observer& observer);

}  // namespace lockstep
