#pragma once

// The `init` command, which starts a project with a scenario, a level and a CI workflow.

#include "tools/app/cli/command.h"
#include "tools/app/viewer/embedded_files.h"

namespace lockstep {

/// Returns the files of tools/city/starter, which `init` writes.
std::span<const EmbeddedFile> starter_files();

Command init_command();

}  // namespace lockstep
