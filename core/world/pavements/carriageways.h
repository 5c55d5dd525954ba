#pragma once

// The ground that vehicles use, which pavements must keep off.

#include <vector>

#include "core/base/static_grid.h"
#include "core/world/world.h"

namespace lockstep {

/// Looks up the height of a road along its centre line.
class RoadHeights {
 public:
  explicit RoadHeights(const World& world);

  [[nodiscard]] float at(std::uint32_t road, float along) const;

 private:
  const World& world_;
  std::vector<const Track*> lanes_;  ///< per road, a forward lane; null inside a junction box
};

/// All the ground that traffic covers: the roads, and what turning vehicles sweep beyond them.
class Carriageways {
 public:
  /// Swept ground is widened by `swing` metres beyond what the design vehicles need.
  /// People may stand where a bus turns wide, since it waits until the corner is clear.
  Carriageways(const World& world, float swing);

  /// The roads, and these poses alone.
  Carriageways(const World& world, float swing, std::span<const OffRoadPose> poses);

  /// `wanted` has an item for each track.
  static std::vector<OffRoadPose> find_off_road_poses(const World& world,
                                                      const std::vector<bool>& wanted);

  /// Returns whether a person at `place` is within `radius` of a carriageway.
  [[nodiscard]] bool cover(Point3 place, float radius = 0.0F) const;

  /// Returns whether a carriageway overlaps `box`, for people whose feet are in that range of
  /// heights. Ground that only vehicles above `largest` sweep does not count.
  [[nodiscard]] bool touch(const Box& box, Interval feet,
                           VehicleSize largest = VehicleSize::bus) const;

 private:
  struct Patch {
    Box box;
    Interval heights;
    VehicleSize size = VehicleSize::car;  ///< of the vehicle that needs it

    [[nodiscard]] bool meets(Interval feet) const;
  };

  void add_roads(const World& world);
  void index_patches();
  [[nodiscard]] bool covers_box(const Box& body, float y) const;

  std::vector<Patch> patches_;
  StaticGrid index_;
};

}  // namespace lockstep
