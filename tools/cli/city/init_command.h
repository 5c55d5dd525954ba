#pragma once

#include "tools/cli/command.h"
#include "tools/viewer/embedded_files.h"

namespace lockstep {

/// Those of tools/cli/city/starter, which `init` writes.
std::span<const EmbeddedFile> starter_files();

Command init_command();

}  // namespace lockstep
