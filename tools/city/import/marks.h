#pragma once

// What stands beside the roads: signals, bus stops, benches and the like.

#include <set>
#include <vector>

#include "tools/city/import/network.h"

namespace lockstep::osm {

/// The junctions that the map's signals rule. Mappers put a signal on the junction itself or on
/// each approach; one that is far from any junction guards a pedestrian crossing.
std::set<Id> signalled_junctions(const Map& map, const Projection& project, const Links& links,
                                 Report& report);

std::vector<LevelBusStop> bus_stops_of(const Map& map, const Projection& project,
                                       const Links& links, Dropped& dropped);

std::vector<LevelSpot> spots_of(const Map& map, const Projection& project, const Links& links,
                                Dropped& dropped);

}  // namespace lockstep::osm
