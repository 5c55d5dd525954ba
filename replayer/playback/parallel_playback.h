#pragma once

#include "replayer/playback/playback.h"

namespace lockstep {

/// Replays the spans between a recording's keyframes on `jobs` threads, each span from the state
/// stored at its start. Every tick is stepped and compared, and `on_tick` is called for it, from
/// any thread.
///
/// It has a result only for a run that is identical throughout. Anything else is for a `Playback`
/// from tick 0 to explain: a difference after a restore may be the fault of the restore.
std::optional<ReplayResult> verify_in_parallel(const Game& game, const std::filesystem::path& path,
                                               const TuningOverrides& overrides, std::size_t jobs,
                                               const std::function<void()>& on_tick);

}  // namespace lockstep
