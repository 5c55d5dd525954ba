#pragma once

// The `play` command, which records live play in the browser.

#include "tools/app/cli/command.h"

namespace lockstep {

Command play_command();

}  // namespace lockstep
