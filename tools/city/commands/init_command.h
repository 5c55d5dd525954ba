#pragma once

#include "tools/app/cli/command.h"
#include "tools/app/viewer/embedded_files.h"

namespace lockstep {

/// Those of tools/city/starter, which `init` writes.
std::span<const EmbeddedFile> starter_files();

Command init_command();

}  // namespace lockstep
