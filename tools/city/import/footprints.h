#pragma once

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

/// The buildings that stand on the ground, from closed ways and from multipolygons.
std::vector<Footprint> footprints_of(const Map& map, const Projection& project, Dropped& dropped);

}  // namespace lockstep::osm
