#include "core/world/collision/solid.h"

#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float seam = 0.001F;  // m

}  // namespace

bool Solid::covers(Vec2 place) const {
  const Vec2 apart = place - box.centre;
  return std::abs(dot(box.forward, apart)) <= box.half_length + seam &&
         std::abs(cross(box.forward, apart)) <= box.half_width + seam;
}

float Solid::entry_fraction(Point3 from, Point3 to) const {
  const Vec2 way = to.at - from.at;
  const Vec2 start = from.at - box.centre;
  const Box closed = box.grown(seam);
  if (std::abs(cross(way, start)) > closed.extent_along(right_of(way))) {
    return 1.0F;  // the common case: entirely to one side of the line
  }
  // Clip the segment against each of the six faces.
  Interval inside{0.0F, 1.0F};
  const auto keep_behind = [&](float outside, float rate) {
    if (rate > 0.0F) {
      inside.to = min(inside.to, -outside / rate);
    } else if (rate < 0.0F) {
      inside.from = max(inside.from, -outside / rate);
    } else if (outside > 0.0F) {
      inside = {};
    }
  };
  const float along = dot(box.forward, start);
  const float along_rate = dot(box.forward, way);
  const float aside = cross(box.forward, start);
  const float aside_rate = cross(box.forward, way);
  const float climb = to.y - from.y;
  keep_behind(along - closed.half_length, along_rate);
  keep_behind(-along - closed.half_length, -along_rate);
  keep_behind(aside - closed.half_width, aside_rate);
  keep_behind(-aside - closed.half_width, -aside_rate);
  keep_behind(base - from.y, -climb);
  keep_behind(from.y - top - grade * along, climb - grade * along_rate);
  return inside.empty() ? 1.0F : inside.from;
}

Box footprint_of(const LevelStructure& structure) {
  return {structure.at, direction_of(from_degrees(structure.heading)), 0.5F * structure.length,
          0.5F * structure.width};
}

Solid solid_of(const LevelStructure& structure) {
  if (structure.is_slope()) {
    return {footprint_of(structure), structure.y, structure.y + 0.5F * structure.height,
            structure.height / structure.length};
  }
  return {footprint_of(structure), structure.y, structure.y + structure.height};
}

}  // namespace lockstep
