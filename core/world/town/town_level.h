#pragma once

#include "core/world/level/level.h"

namespace lockstep {

/// `level` with its generated town, if it has one, added after what it lists itself.
Level expand_town(Level level);

}  // namespace lockstep
