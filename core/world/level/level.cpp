#include "core/world/level/level.h"

namespace lockstep {

bool inside_outline(std::span<const Vec2> outline, Vec2 point) {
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

const LevelDistrict* district_at(const Level& level, Vec2 place) {
  for (const LevelDistrict& district : level.districts) {
    if (district.outline.empty() ? within(district.centre, place, district.radius)
                                 : inside_outline(district.outline, place)) {
      return &district;
    }
  }
  return nullptr;
}

}  // namespace lockstep
