#pragma once

#include "tools/cli/command.h"

namespace lockstep {

Command reach_command();

}  // namespace lockstep
