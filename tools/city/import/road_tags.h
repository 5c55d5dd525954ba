#pragma once

// What a way's tags say about driving on it.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/world/level/level.h"
#include "tools/city/import/osm_map.h"
#include "tools/city/import/report.h"

namespace lockstep::osm {

enum class Use : std::uint8_t { road, service, closed, area, not_for_cars, no_highway };

Use use_of(const Tags& tags);

/// All that makes one stretch of road differ from the next. Forward is the way's own direction.
struct Traits {
  std::string name;
  int rank = 0;  ///< higher for a more important class of road
  int forward_lanes = 1;
  int backward_lanes = 1;
  bool lanes_are_mapped = false;
  float limit = 50.0F;  ///< km/h
  RoadKind kind = RoadKind::street;
  bool roundabout = false;
  int storey = 0;  ///< above 0 on a bridge, below it in a tunnel
  int layer = 0;   ///< as tagged: it only says which of two crossing roads is on top
};

/// The traits of a way whose use is `road`. A tag that makes no sense is counted and ignored.
Traits traits_of(const Tags& tags, Repaired& repaired);

/// km/h, from a value such as `50`, `30 mph`, `walk` or `DE:urban`.
std::optional<float> read_limit(std::string_view text);

/// The number that a value starts with: 12.5 of `12.5 m` and of `12,5`, and 2 of `2;3`.
std::optional<float> leading_number(std::string_view text);

}  // namespace lockstep::osm
