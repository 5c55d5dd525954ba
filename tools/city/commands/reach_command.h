#pragma once

// The `reach` command, which finds the places in a level that cannot be reached on foot.

#include "tools/app/cli/command.h"

namespace lockstep {

Command reach_command();

}  // namespace lockstep
