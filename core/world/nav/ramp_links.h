#pragma once

// A car's way along a ramp that is too narrow for the cells on it to join up at every angle.

#include <vector>

#include "core/world/nav/nav_grid.h"

namespace lockstep {

/// A straight drive along the middle of a ramp, to just beyond one of its ends.
struct RampLink {
  Point3 entry;
  Point3 exit;
  SearchNode to = no_node;  ///< the cell at `exit`
};

/// Returns the links from a place on a narrow ramp, or in line with it just beyond an end.
std::vector<RampLink> find_ramp_links(NavGrid& grid, Point3 from);

}  // namespace lockstep
