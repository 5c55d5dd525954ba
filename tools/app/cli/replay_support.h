#pragma once

// What the commands that replay a recording share.

#include <filesystem>
#include <string>

#include "replayer/playback/playback.h"
#include "tools/app/cli/command.h"

namespace lockstep {

Status status_of(const ReplayResult& result);

/// The command that shows `files` as this invocation runs them, to which a report adds `--tick`.
std::string suggest_view_command(const Invocation& invocation,
                                 const std::vector<std::string>& files);

/// The steps in a recording, for a progress bar; 0 when no bar is shown or the file cannot say.
Tick length_for_progress(const std::filesystem::path& file);

/// Runs a recording to its end for what `observer` takes from it, with `--set` and a progress bar.
ReplayResult simulate(const Invocation& invocation, const std::filesystem::path& file,
                      const Observer& observer, std::optional<Tick> last_tick = std::nullopt);

/// Warns when `what` ("the rows") are not those of the whole run as it was recorded. Under `--set`
/// another run is what was asked for.
Status warn_if_incomplete(const std::string& what, const Invocation& invocation,
                          const std::filesystem::path& file, const ReplayResult& result);

/// Warns of damage, and gives status 3 for it.
Status warn_if_incomplete(const std::filesystem::path& file, const Ending& ending);

}  // namespace lockstep
