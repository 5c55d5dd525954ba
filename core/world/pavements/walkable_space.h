#pragma once

#include <optional>
#include <vector>

#include "core/world/pavements/carriageways.h"

namespace lockstep {

/// Tests where a pedestrian can stand and walk, keeping `room` metres from walls, drops and
/// traffic. Used to build the pavements.
struct WalkableSpace {
  const World& world;
  const Carriageways& carriageways;
  float room = 0.0F;
  const Walls& walls = world.walls;

  /// Returns the point on the surface at about that height, if there is room to stand. Tunnels
  /// never have room.
  [[nodiscard]] std::optional<Point3> stand(Point3 near) const;

  /// Returns whether the straight line between two standing points is clear, ignoring traffic.
  [[nodiscard]] bool can_cross(Point3 from, Point3 to) const;

  /// Returns whether that line is clear and also keeps off the carriageways.
  [[nodiscard]] bool can_walk(Point3 from, Point3 to) const;

  /// Returns the intermediate corners of a walkable path: an empty list if it is straight, and
  /// nothing if none is found.
  [[nodiscard]] std::optional<std::vector<Point3>> find_detour(Point3 from, Point3 to) const;
};

}  // namespace lockstep
