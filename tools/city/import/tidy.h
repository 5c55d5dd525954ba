#pragma once

#include "tools/city/import/network.h"

namespace lockstep::osm {

/// Removes links of no length, duplicates, stubs and small islands, joins chains of like links, and
/// splits loops, so that every link that is left joins two different nodes.
void tidy(Links& links, Report& report);

}  // namespace lockstep::osm
