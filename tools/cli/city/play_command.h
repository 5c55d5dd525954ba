#pragma once

#include "tools/cli/command.h"

namespace lockstep {

Command play_command();

}  // namespace lockstep
