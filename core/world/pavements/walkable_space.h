#pragma once

#include <optional>
#include <vector>

#include "core/world/pavements/carriageways.h"

namespace lockstep {

/// Where a person can stand and walk, with `room` metres to spare from walls, edges and traffic.
struct WalkableSpace {
  const World& world;
  const Carriageways& carriageways;
  float room = 0.0F;

  /// The place on the surface at about that height, if there is room. Nobody walks in tunnels.
  [[nodiscard]] std::optional<Point3> stand(Point3 near) const;

  /// Whether the straight way between two places to stand is clear, traffic aside.
  [[nodiscard]] bool can_cross(Point3 from, Point3 to) const;

  /// Whether it keeps off the carriageways too.
  [[nodiscard]] bool can_walk(Point3 from, Point3 to) const;

  /// The corners of a way from one place to the other: none when it is straight.
  [[nodiscard]] std::optional<std::vector<Point3>> find_detour(Point3 from, Point3 to) const;
};

}  // namespace lockstep
