#pragma once

#include <vector>

#include "core/base/static_grid.h"
#include "core/world/world.h"

namespace lockstep {

/// The height of a road along its centre line.
class RoadHeights {
 public:
  explicit RoadHeights(const World& world);

  [[nodiscard]] float at(std::uint32_t road, float along) const;

 private:
  const World& world_;
  std::vector<const Track*> lanes_;  ///< by road, one that runs its way; none inside a box
};

/// All the ground that traffic covers: the roads, and what vehicles sweep beyond them as they turn.
class Carriageways {
 public:
  /// Swept ground counts `swing` metres wider than the design vehicles need.
  Carriageways(const World& world, float swing);

  /// Whether somebody who stands there is within `radius` of it.
  [[nodiscard]] bool cover(Point3 place, float radius = 0.0F) const;

  /// Whether it reaches into `box`, where people's feet are between those heights.
  [[nodiscard]] bool touch(const Box& box, Interval feet) const;

 private:
  struct Patch {
    Box box;
    Interval heights;

    [[nodiscard]] bool meets(Interval feet) const;
  };

  void add_roads(const World& world);
  void index_patches();
  [[nodiscard]] bool hold(const Box& body, float y) const;

  std::vector<Patch> patches_;
  StaticGrid index_;
};

}  // namespace lockstep
