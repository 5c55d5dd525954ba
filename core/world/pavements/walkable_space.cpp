#include "core/world/pavements/walkable_space.h"

#include "core/base/disc.h"
#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float kerb_height = 0.3F;         // m that a walker takes in its stride
constexpr float walker_height = 1.9F;       // m
constexpr float max_walk_grade = 0.3F;      // rise per metre
constexpr float probe_step = 0.5F;          // m
constexpr float max_detour_offset = 36.0F;  // m
constexpr int max_halvings = 4;

bool is_supported(const World& world, Point3 place) {
  return std::abs(world.road_or_ground_at(place.at, place.y, 2.0F * kerb_height) - place.y) <
         1.5F * kerb_height;
}

bool only_ground_in(const World& world, const Bounds& area) {
  bool only_ground = true;
  world.raised_index.query(area.grown(deck_half_width),
                           [&](const TrackSegment& /*piece*/) { only_ground = false; });
  return only_ground;
}

bool is_by_an_edge(const World& world, Point3 place, float room) {
  constexpr int probes = 8;
  if (only_ground_in(world, bounds_around(place.at, room))) {
    return false;
  }
  for (int probe = 0; probe < probes; ++probe) {
    const Vec2 out = direction_of(2.0F * pi * static_cast<float>(probe) / probes);
    if (!is_supported(world, {place.at + out * (1.1F * room), place.y})) {
      return true;
    }
  }
  return false;
}

/// Returns whether an even surface runs under the whole width of a path.
bool is_even(const World& world, const Box& way, Point3 from, Point3 to) {
  const bool on_the_ground = only_ground_in(world, bounds_of(way));
  const int steps = 1 + static_cast<int>(way.half_length / probe_step);
  const Vec2 aside = right_of(way.forward) * way.half_width;
  for (int step = 0; step <= steps && !on_the_ground; ++step) {
    const Point3 place = lerp(from, to, static_cast<float>(step) / static_cast<float>(steps));
    if (!is_supported(world, {place.at + aside, place.y}) ||
        !is_supported(world, {place.at - aside, place.y})) {
      return false;
    }
  }
  return std::abs(to.y - from.y) <= max_walk_grade * 2.0F * way.half_length;
}

/// Returns the first standing point along a ray, moved a little farther if there is room, so that
/// paths from it clear the obstacle.
std::optional<Point3> first_standing_point(const WalkableSpace& walkable, Point3 start,
                                           Vec2 direction, float reach) {
  for (int step = 1; static_cast<float>(step) * probe_step <= reach; ++step) {
    const Vec2 at = start.at + direction * (static_cast<float>(step) * probe_step);
    if (const std::optional<Point3> place = walkable.stand({at, start.y})) {
      return walkable.stand({at + direction * (1.5F * probe_step), start.y}).value_or(*place);
    }
  }
  return std::nullopt;
}

/// Pushes the midpoint of a blocked path sideways until it is free, and recurses on both halves.
// NOLINTNEXTLINE(misc-no-recursion): `halvings` bounds it.
bool subdivide_path(const WalkableSpace& walkable, Point3 from, Point3 to, int halvings,
                    std::vector<Point3>& corners) {
  if (walkable.can_walk(from, to)) {
    return true;
  }
  const float span = distance(from.at, to.at);
  if (halvings == 0 || span < 4.0F * probe_step) {
    return false;
  }
  const std::size_t kept = corners.size();
  const float reach = halvings == max_halvings ? min(3.0F * span, max_detour_offset) : 0.6F * span;
  for (const float side : {-1.0F, 1.0F}) {
    const Vec2 aside = right_of(normalized(to.at - from.at)) * side;
    const std::optional<Point3> corner =
        first_standing_point(walkable, lerp(from, to, 0.5F), aside, reach);
    if (corner && subdivide_path(walkable, from, *corner, halvings - 1, corners)) {
      corners.push_back(*corner);
      if (subdivide_path(walkable, *corner, to, halvings - 1, corners)) {
        return true;
      }
    }
    corners.resize(kept);
  }
  return false;
}

}  // namespace

std::optional<Point3> WalkableSpace::stand(Point3 near) const {
  const Point3 place{near.at, world.road_or_ground_at(near.at, near.y, 2.0F * kerb_height)};
  if (std::abs(place.y - near.y) > 2.0F * kerb_height || place.y < -kerb_height ||
      carriageways.cover(place, room) || is_by_an_edge(world, place, room)) {
    return std::nullopt;
  }
  const Interval heights{place.y + kerb_height, place.y + walker_height};
  bool blocked = walls.enclose(place.at, heights);
  walls.query(bounds_around(place.at, room), heights, [&](const Box& wall) {
    blocked = blocked || within(closest_point(wall, place.at), place.at, room);
  });
  return blocked ? std::nullopt : std::optional(place);
}

bool WalkableSpace::can_cross(Point3 from, Point3 to) const {
  const Box way = box_along(from.at, to.at, room);
  return !walls.touch(way, {min(from.y, to.y) + kerb_height, max(from.y, to.y) + walker_height}) &&
         is_even(world, way, from, to);
}

bool WalkableSpace::can_walk(Point3 from, Point3 to) const {
  return !carriageways.touch(box_along(from.at, to.at, room),
                             {min(from.y, to.y), max(from.y, to.y)}) &&
         can_cross(from, to);
}

std::optional<std::vector<Point3>> WalkableSpace::find_detour(Point3 from, Point3 to) const {
  std::vector<Point3> corners;
  return subdivide_path(*this, from, to, max_halvings, corners) ? std::optional(corners)
                                                                : std::nullopt;
}

}  // namespace lockstep
