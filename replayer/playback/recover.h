#pragma once

#include <filesystem>

#include "replayer/playback/playback.h"

namespace lockstep {

/// Copies the intact part of a recording into `file` as a whole recording, and returns how that
/// part replays. The last keyframe and the metrics come from replaying, so they are added only when
/// this build is identical.
ReplayResult recover(const Game& game, const std::filesystem::path& path, OutputFile& file,
                     const Observer& observer);

}  // namespace lockstep
