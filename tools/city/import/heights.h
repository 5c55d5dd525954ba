#pragma once

#include <map>
#include <optional>
#include <vector>

#include "tools/city/import/network.h"

namespace lockstep::osm {

inline constexpr float storey_height = 6.0F;  ///< m

struct Heights {
  std::map<Id, float> nodes;                ///< m
  std::vector<std::optional<float>> decks;  ///< m, for each link: its `LevelRoad::y`
};

/// Puts bridges and tunnels on their storeys from end to end, and the ramps on the roads that lead
/// to them. Of two links that cross on one storey, one is moved to another.
Heights settle_heights(Links& links, Repaired& repaired);

}  // namespace lockstep::osm
