#pragma once

#include "tools/app/cli/command.h"

namespace lockstep {

Command reach_command();

}  // namespace lockstep
