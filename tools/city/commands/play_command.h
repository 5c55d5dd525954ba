#pragma once

#include "tools/app/cli/command.h"

namespace lockstep {

Command play_command();

}  // namespace lockstep
