#pragma once

// Assigns heights to bridges, tunnels and their ramps.

#include <map>
#include <optional>
#include <vector>

#include "tools/city/import/network.h"

namespace lockstep::osm {

inline constexpr float storey_height = 6.0F;  ///< m

struct Heights {
  std::map<OsmId, float> nodes;             ///< m
  std::vector<std::optional<float>> decks;  ///< m, for each link: its `LevelRoad::y`
};

/// Keeps each bridge and tunnel at its storey's height from end to end, and puts the ramps on the
/// approach roads. If two links cross on the same storey, one is moved up or down.
Heights assign_heights(Links& links, Repaired& repaired);

}  // namespace lockstep::osm
