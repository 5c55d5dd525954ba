#pragma once

#include <filesystem>

#include "tools/app/cli/command.h"

namespace lockstep {

/// If `file` names the descriptor of a pipe, as /dev/stdin may, makes that the descriptor of a
/// temporary copy. The name can then be opened as often as a file's.
void spool_pipe(const std::filesystem::path& file);

/// Spools each pipe among the values of `argument` that begins as a recording or a trace does.
/// Others are left unread, so that a CSV file is still streamed and endless input is refused.
void spool_piped_runs(const Invocation& invocation, const std::string& argument = "FILE");

}  // namespace lockstep
