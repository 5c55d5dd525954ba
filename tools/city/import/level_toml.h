#pragma once

#include <string>

#include "core/world/level/level.h"

namespace lockstep {

/// The text of a level's file: a line for each node, road and building, without the keys that have
/// their default.
std::string to_toml(const Level& level);

}  // namespace lockstep
