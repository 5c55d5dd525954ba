#pragma once

// Generates the pavement graph from a level's roads and walls.

#include <vector>

#include "core/world/pavements/pavements.h"

namespace lockstep {

/// Returns the nodes and links of the pavements. Every node has a link. The caller fills in
/// `component`.
std::vector<PavementNode> build_pavements(const World& world, const Carriageways& carriageways,
                                          const PavementTuning& tuning);

}  // namespace lockstep
