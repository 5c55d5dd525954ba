#include "core/world/nav/waypoints.h"

#include <algorithm>

#include "core/base/disc.h"
#include "core/base/trig.h"

namespace lockstep {
namespace {

constexpr float narrow_gap_cells = 2.2F;      // a wider gap always holds a free cell
constexpr float narrow_walkway_cells = 1.9F;  // likewise
constexpr float waypoint_spacing_cells = 0.8F * waypoint_reach_cells;
constexpr float waypoint_margin = 0.01F;  // m
constexpr float same_waypoint = 0.1F;     // m
constexpr float facing_cosine = 0.3F;     // of the widest angle at which a solid lies opposite

/// Collects the waypoints of one area.
class WaypointFinder {
 public:
  WaypointFinder(const World& world, const NavBody& body, const Bounds& area)
      : world_(world), body_(body), area_(area), radius_(*body.squeeze + waypoint_margin) {}

  std::vector<Point3> find() {
    for (const Climb& climb : world_.climbs) {
      for (const Point3 landing : {climb.low, climb.high}) {
        if (holds(landing.at) && std::ranges::find(found_, landing) == found_.end()) {
          found_.push_back(landing);
        }
      }
    }
    world_.walls.for_each_solid(area_.grown(2.0F * radius_), [&](const Solid& solid) {
      add_around(solid);
      if (solid.kind == SolidKind::structure) {
        add_on_top(solid);
      }
    });
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool holds(Vec2 place) const {
    return place.x >= area_.low.x && place.x < area_.high.x && place.z >= area_.low.z &&
           place.z < area_.high.z;
  }

  [[nodiscard]] int parts_of(float length) const {
    return 1 + static_cast<int>(length / (waypoint_spacing_cells * world_.level.nav_cell));
  }

  /// Adds the corners of a polygon around a solid, whose sides all keep the radius from it.
  void add_around(const Solid& solid) {
    const Vec2 turn = direction_of(pi / 8.0F);
    Box side = solid.box;
    for (int quarter = 0; quarter < 4; ++quarter) {
      side = {side.centre, right_of(side.forward), side.half_width, side.half_length};
      const Vec2 out = right_of(side.forward);
      const Vec2 corner = from_local(side, {side.half_width, side.half_length});
      if (solid.kind == SolidKind::pole) {
        add_if_narrow(corner, (out + side.forward) * radius_, solid.base);
      } else {
        add_if_narrow(corner, (out + side.forward * (turn.x / turn.z)) * radius_, solid.base);
        add_if_narrow(corner, (side.forward + out * (turn.x / turn.z)) * radius_, solid.base);
      }
      const int parts = parts_of(2.0F * side.half_length);
      for (int part = 1; part < parts; ++part) {
        const float back =
            2.0F * side.half_length * static_cast<float>(part) / static_cast<float>(parts);
        add_if_narrow(corner - side.forward * back, out * radius_, solid.base);
      }
    }
  }

  /// Adds points along the middle of a narrow slope, floor or step, and just beyond both of its
  /// ends.
  void add_on_top(const Solid& solid) {
    const Box& box = solid.box;
    const Box way = solid.grade > 0.0F || box.half_length >= box.half_width
                        ? box
                        : Box{box.centre, right_of(box.forward), box.half_width, box.half_length};
    if (2.0F * way.half_width >= narrow_walkway_cells * world_.level.nav_cell) {
      return;
    }
    const auto add_at = [&](float along) {
      const Vec2 at = way.centre + way.forward * along;
      if (holds(at)) {
        add_if_free(at, solid.top_near(at));
      }
    };
    const float inside = max(way.half_length - way.half_width, 0.0F);
    const int parts = parts_of(2.0F * inside);
    for (int part = 0; part <= parts; ++part) {
      add_at(lerp(-inside, inside, static_cast<float>(part) / static_cast<float>(parts)));
    }
    add_at(-way.half_length - 1.5F * radius_);
    add_at(way.half_length + 1.5F * radius_);
  }

  /// Adds the point at `offset` from the edge of a solid, if another solid lies close beyond it.
  void add_if_narrow(Vec2 edge, Vec2 offset, float y) {
    const Vec2 at = edge + offset;
    if (!holds(at)) {
      return;
    }
    const float reach = narrow_gap_cells * world_.level.nav_cell;
    bool is_narrow = false;
    world_.walls.query(bounds_around(at, reach), body_.height_range_at(y), [&](const Box& other) {
      const Vec2 across = closest_point(other, at) - at;
      is_narrow =
          is_narrow || (within(across, {}, reach) &&
                        dot(across, offset) > facing_cosine * length(across) * length(offset));
    });
    if (is_narrow) {
      add_if_free(at, y);
    }
  }

  void add_if_free(Vec2 at, float y) {
    const Point3 place{at, world_.surface_at(at, y, body_.step)};
    const Interval heights = body_.height_range_at(place.y);
    bool is_free = std::abs(place.y - y) <= body_.step &&
                   std::ranges::none_of(found_, [&](const Point3& other) {
                     return distance(other, place) < same_waypoint;
                   });
    world_.walls.query(bounds_around(at, radius_), heights, [&](const Box& solid) {
      is_free = is_free && !within(closest_point(solid, at), at, *body_.squeeze);
    });
    if (is_free && !world_.walls.enclose(at, heights) && !world_.is_in_water(place)) {
      found_.push_back(place);
    }
  }

  const World& world_;
  const NavBody& body_;
  Bounds area_;
  float radius_;
  std::vector<Point3> found_;
};

}  // namespace

std::vector<Point3> find_waypoints(const World& world, const NavBody& body, const Bounds& area) {
  return WaypointFinder(world, body, area).find();
}

bool can_walk_straight(const World& world, const NavBody& body, Point3 from, Point3 to,
                       float radius) {
  if (from.at == to.at) {
    return std::abs(from.y - to.y) <= body.step;
  }
  const Box way = box_along(from.at, to.at, radius);
  const Interval heights{max(from.y, to.y) + body.step, min(from.y, to.y) + body.height};
  bool is_clear = true;
  bool is_level = from.y == 0.0F && to.y == 0.0F;
  world.walls.for_each_solid(bounds_of(way), [&](const Solid& solid) {
    if (is_clear && overlap(way, solid.box)) {
      is_level = false;
      is_clear = solid.grade > 0.0F || !solid.spans(way.centre, heights);
    }
  });
  if (!is_clear || is_level) {
    return is_clear;
  }
  const int strides = 1 + static_cast<int>(2.0F * way.half_length / body.step);
  float y = from.y;
  for (int stride = 1; stride <= strides; ++stride) {
    const Vec2 at = lerp(from.at, to.at, static_cast<float>(stride) / static_cast<float>(strides));
    const float next = world.surface_at(at, y, body.step);
    if (std::abs(next - y) > body.step ||
        world.walls.touch({at, way.forward, 0.5F * body.step, radius},
                          body.height_range_at(next))) {
      return false;
    }
    y = next;
  }
  return std::abs(y - to.y) <= body.step;
}

}  // namespace lockstep
