#pragma once

// The whole command line, for any game. Link `lockstep::cli`.
// docs/reference/api.md lists the names that later releases keep.

#include "core/contract/vocabulary.h"
#include "tools/app/cli/command_line.h"
