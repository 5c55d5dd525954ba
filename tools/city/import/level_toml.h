#pragma once

// Writes a level as TOML.

#include <string>

#include "core/world/level/level.h"

namespace lockstep {

/// Returns the text of a level file: one line per node, road and building, omitting keys that have
/// their default value.
std::string to_toml(const Level& level);

}  // namespace lockstep
