#include "core/world/walls.h"

namespace lockstep {
namespace {

bool contains(std::span<const Vec2> outline, Vec2 point) {
  bool inside = false;
  Vec2 a = outline.back();
  for (const Vec2 b : outline) {
    if ((a.z > point.z) != (b.z > point.z) &&
        point.x < lerp(a.x, b.x, (point.z - a.z) / (b.z - a.z))) {
      inside = !inside;
    }
    a = b;
  }
  return inside;
}

}  // namespace

Walls::Walls(std::span<const LevelBuilding> buildings)
    : buildings_(buildings.begin(), buildings.end()) {
  std::vector<Bounds> wall_bounds;
  std::vector<Bounds> footprints;
  for (const LevelBuilding& building : buildings) {
    Bounds& footprint = footprints.emplace_back();
    Vec2 before = building.outline.back();
    for (const Vec2 corner : building.outline) {
      if (corner != before) {
        walls_.push_back({box_along(before, corner, 0.0F), building.height});
        wall_bounds.push_back(bounds_of(before, corner));
      }
      footprint.include(corner);
      before = corner;
    }
  }
  grid_ = StaticGrid(std::move(wall_bounds));
  footprints_ = StaticGrid(std::move(footprints));
}

bool Walls::touch(const Box& box, Interval levels) const {
  bool touched = false;
  query(bounds_of(box), levels, [&](const Box& wall) { touched = touched || overlap(box, wall); });
  return touched;
}

bool Walls::enclose(Vec2 point, Interval levels) const {
  bool inside = false;
  footprints_.query({point, point}, [&](std::uint32_t index) {
    const LevelBuilding& building = buildings_[index];
    inside = inside || (levels.to > 0.0F && levels.from < building.height &&
                        contains(building.outline, point));
  });
  return inside;
}

}  // namespace lockstep
