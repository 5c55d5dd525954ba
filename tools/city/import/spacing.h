#pragma once

#include "tools/city/import/heights.h"
#include "tools/city/import/network.h"

namespace lockstep::osm {

/// Makes room between carriageways that are mapped side by side, closer than their lanes allow. It
/// moves them apart a little, and takes lanes away where that is not enough.
void make_room(Links& links, const Heights& heights, Repaired& repaired);

}  // namespace lockstep::osm
