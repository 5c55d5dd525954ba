#pragma once

#include "tools/app/cli/command.h"

namespace lockstep {

Command import_command();

}  // namespace lockstep
