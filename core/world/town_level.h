#pragma once

#include "core/world/level.h"

namespace lockstep {

/// `level` with its generated town, if it has one, added after what it lists itself.
Level with_town_laid_out(Level level);

}  // namespace lockstep
