#pragma once

#include "replayer/playback/playback.h"

namespace lockstep {

/// Replays the spans between a recording's keyframes on `jobs` threads, each span from the state
/// stored at its start. Every tick is stepped and compared, and `on_tick` is called for it, from
/// any thread.
///
/// Returns a result only if the whole run is identical. Otherwise use a `Playback` from tick 0,
/// since a difference after a restore may be caused by the restore.
std::optional<ReplayResult> verify_in_parallel(const Game& game, const std::filesystem::path& path,
                                               const TuningOverrides& overrides, std::size_t jobs,
                                               const std::function<void()>& on_tick);

}  // namespace lockstep
