#pragma once

// The `import` command, which makes a level from an OpenStreetMap extract.

#include "tools/app/cli/command.h"

namespace lockstep {

Command import_command();

}  // namespace lockstep
