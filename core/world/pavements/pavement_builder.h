#pragma once

#include <vector>

#include "core/world/pavements/pavements.h"

namespace lockstep {

/// The nodes and links of a level's pavements. Every node has a link; `walk` is left for the
/// caller.
std::vector<PavementNode> build_pavements(const World& world, const Carriageways& carriageways,
                                          const PavementTuning& tuning);

}  // namespace lockstep
