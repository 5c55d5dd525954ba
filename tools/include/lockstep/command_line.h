#pragma once

// The whole command line, for any game. Link `lockstep::cli`.
// docs/api.md lists the names that later releases keep.

#include "tools/cli/command_line.h"
#include "tools/scenario/vocabulary.h"
