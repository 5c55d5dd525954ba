#pragma once

// Extracts roadside features from a map's nodes: traffic signals, bus stops and street furniture.

#include <set>
#include <vector>

#include "tools/city/import/network.h"

namespace lockstep::osm {

/// Returns the junctions that the map's signals control. Mappers put a signal on the junction
/// itself or on each approach. One far from any junction is taken for a pedestrian crossing, and
/// dropped.
std::set<OsmId> signalled_junctions(const OsmMap& map, const Projection& project,
                                    const Links& links, ImportReport& report);

std::vector<LevelBusStop> bus_stops_of(const OsmMap& map, const Projection& project,
                                       const Links& links, Dropped& dropped);

std::vector<LevelSpot> spots_of(const OsmMap& map, const Projection& project, const Links& links,
                                Dropped& dropped);

}  // namespace lockstep::osm
