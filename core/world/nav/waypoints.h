#pragma once

// Waypoints: places off a nav grid's cell centres that a person's path may need.

#include <vector>

#include "core/world/nav/nav_sampling.h"

namespace lockstep {

/// The longest link between two waypoints, in cells.
inline constexpr float waypoint_reach_cells = 5.0F;

/// Returns the waypoints in `area`, in a fixed order. They are the landings of ladders and lifts,
/// points along narrow stairs and walkways, and points that hug the corners and sides of solids
/// wherever another solid is too near for a free cell to fit between them.
std::vector<Point3> find_waypoints(const World& world, const NavBody& body, const Bounds& area);

/// Returns whether a body that keeps `radius` from solids can walk straight between two points. It
/// tests the level's exact shapes, and not the room at the two ends.
bool can_walk_straight(const World& world, const NavBody& body, Point3 from, Point3 to,
                       float radius);

}  // namespace lockstep
