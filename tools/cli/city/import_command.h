#pragma once

#include "tools/cli/command.h"

namespace lockstep {

Command import_command();

}  // namespace lockstep
