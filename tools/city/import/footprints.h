#pragma once

// Extracts building footprints and heights from a map.

#include <vector>

#include "tools/city/import/line.h"
#include "tools/city/import/projection.h"
#include "tools/city/import/report.h"

namespace lockstep::osm {

/// A building as it is mapped.
struct Footprint {
  std::vector<Line> rings;  ///< outlines and courtyards; a ring does not repeat its first point
  float height = 0.0F;      ///< m
};

/// Returns the buildings that stand on the ground, from closed ways and multipolygons.
std::vector<Footprint> footprints_of(const OsmMap& map, const Projection& project,
                                     Dropped& dropped);

}  // namespace lockstep::osm
