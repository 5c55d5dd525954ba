#pragma once

#include <span>
#include <vector>

#include "core/base/static_grid.h"
#include "core/world/level.h"

namespace lockstep {

/// The solid sides of a level's buildings.
class Walls {
 public:
  explicit Walls(std::span<const LevelBuilding> buildings);

  /// Calls `visit(wall)` for each wall, a box of no width, that may touch a body in `area` whose
  /// height spans `levels`.
  template <class Visit>
  void query(const Bounds& area, Interval levels, Visit&& visit) const {
    if (levels.to > 0.0F) {
      grid_.query(area, [&](std::uint32_t index) {
        if (levels.from < walls_[index].height) {
          visit(walls_[index].box);
        }
      });
    }
  }

  /// Whether a wall cuts through `box`.
  [[nodiscard]] bool touch(const Box& box, Interval levels) const;

  /// Whether `point` lies inside a building.
  [[nodiscard]] bool enclose(Vec2 point, Interval levels) const;

 private:
  struct Wall {
    Box box;
    float height;
  };

  std::vector<Wall> walls_;
  StaticGrid grid_;
  std::vector<LevelBuilding> buildings_;
  StaticGrid footprints_;
};

}  // namespace lockstep
