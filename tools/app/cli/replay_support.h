#pragma once

// Helpers for the commands that replay a recording.

#include <filesystem>
#include <string>

#include "replayer/playback/playback.h"
#include "tools/app/cli/command.h"

namespace lockstep {

Status status_of(const ReplayResult& result);

/// Builds the command that views `files` with this invocation's options. A report adds `--tick`.
std::string suggest_view_command(const Invocation& invocation,
                                 const std::vector<std::string>& files);

/// Builds the command that finds the write behind a divergence of `file`, with this invocation's
/// builds and options. With none of those, the user has to name the build that gave the old run.
std::string suggest_blame_command(const Invocation& invocation, const std::string& file,
                                  std::optional<std::uint64_t> seed = std::nullopt);

/// Returns a recording's length for a progress bar, or 0 if it is unknown or no bar is shown.
Tick length_for_progress(const std::filesystem::path& file);

/// Replays a whole recording, or reads a trace, for `observer`, with `--set` applied and a progress
/// bar.
ReplayResult simulate(const Invocation& invocation, const std::filesystem::path& file,
                      const Observer& observer, std::optional<Tick> last_tick = std::nullopt);

/// Warns when the output, named by `what` ("the rows"), does not cover the whole run as it was
/// recorded. A divergence under `--set` is intended, and gets no warning.
Status warn_if_incomplete(const std::string& what, const Invocation& invocation,
                          const std::filesystem::path& file, const ReplayResult& result);

/// Warns if the file is damaged, and then returns `Status::incomplete`.
Status warn_if_incomplete(const std::filesystem::path& file, const Ending& ending, TickRate rate);

}  // namespace lockstep
