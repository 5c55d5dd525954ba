#pragma once

#include <span>
#include <vector>

#include "core/base/static_grid.h"
#include "core/world/collision/solid.h"
#include "core/world/level/level.h"

namespace lockstep {

/// The static collision geometry of a level, its buildings, structures and fixtures, with overlap,
/// height and ray queries.
class Walls {
 public:
  explicit Walls(std::span<const LevelBuilding> buildings,
                 std::span<const LevelStructure> structures = {},
                 std::span<const Solid> fixtures = {});

  /// Calls `visit(box)` for each structure and each building wall (a box of zero width) that may
  /// touch a body in `area` whose height spans `heights`. A slope counts with its height nearest
  /// the area's centre, so a body can go up it from its foot but cannot enter from its side. Only
  /// the kinds of solid up to `last` count.
  template <class Visit>
  void query(const Bounds& area, Interval heights, Visit&& visit,
             SolidKind last = SolidKind::swept_barrier) const {
    grid_.query(area, at_height(area, heights, last, visit));
  }

  /// The same, with a cache, for a body that queries every tick.
  template <class Visit>
  void query(const Bounds& area, Vec2 velocity, EmptyRegionCache& known, Interval heights,
             Visit&& visit, SolidKind last) const {
    grid_.query(area, velocity, known, at_height(area, heights, last, visit));
  }

  /// Calls `visit(solid)` for each solid that may reach into `area`, at any height.
  template <class Visit>
  void for_each_solid(const Bounds& area, Visit&& visit) const {
    grid_.query(area, [&](std::uint32_t index) { visit(solids_[index]); });
  }

  /// Returns whether a structure or a building wall intersects `box`.
  [[nodiscard]] bool touch(const Box& box, Interval heights) const;

  /// Returns whether `point` is inside a building or a structure.
  [[nodiscard]] bool enclose(Vec2 point, Interval heights) const;

  /// Returns the highest top or roof at `place` that is not above `y`, or `-float_max`.
  [[nodiscard]] float top_at(Vec2 place, float y) const;

  /// Returns the lowest underside above `y`, or `float_max`.
  [[nodiscard]] float ceiling_at(Vec2 place, float y) const;

  /// Casts a ray, and returns the fraction at which it first hits a solid, or 1 if it is clear. All
  /// sight lines and shots use this. Roads and the ground do not stop it.
  [[nodiscard]] float trace(Point3 from, Point3 to) const {
    return cast(from, to, SolidKind::furniture);
  }

  /// The same, but only buildings and structures stop it.
  [[nodiscard]] float trace_past_furniture(Point3 from, Point3 to) const {
    return cast(from, to, SolidKind::building);
  }

  /// The same for a body that moves along the ray, which poles, parapets and banks stop too.
  [[nodiscard]] float trace_movement(Point3 from, Point3 to) const {
    return cast(from, to, SolidKind::swept_barrier);
  }

  /// Returns the rise per metre of the slope that carries a body at `place`, or 0.
  [[nodiscard]] float grade_at(Point3 place) const;

  /// Calls `visit(heights)` for each building and structure that stands over or under `place`.
  template <class Visit>
  void for_each_at(Vec2 place, Visit&& visit) const {
    roofs_at(place, [&](float roof) { visit(Interval{0.0F, roof}); });
    structures_at(place, visit);
  }

  [[nodiscard]] bool any_structure_in(const Bounds& area) const;

  /// Returns true only if no structure or roof in the level could support a body at `y` or below.
  [[nodiscard]] bool has_no_top_below(float y) const {
    return structures_.empty() && y < lowest_roof_;
  }

 private:
  template <class Visit>
  auto at_height(const Bounds& area, Interval heights, SolidKind last, Visit& visit) const {
    return [&, heights, last](std::uint32_t index) {
      const Solid& solid = solids_[index];
      if (solid.kind <= last && solid.spans(lerp(area.low, area.high, 0.5F), heights)) {
        visit(solid.box);
      }
    };
  }

  template <class Visit>
  void roofs_at(Vec2 place, Visit&& visit) const {
    footprints_.query({place, place}, [&](std::uint32_t index) {
      if (inside_outline(buildings_[index].outline, place)) {
        visit(buildings_[index].height);
      }
    });
  }

  template <class Visit>
  void structures_at(Vec2 place, Visit&& visit) const {
    structures_.query({place, place}, [&](std::uint32_t index) {
      if (solids_[index].covers(place)) {
        visit(Interval{solids_[index].base, solids_[index].top_near(place)});
      }
    });
  }

  /// The kinds of solid up to `last` stop the ray.
  [[nodiscard]] float cast(Point3 from, Point3 to, SolidKind last) const;
  [[nodiscard]] float trace_roofs(Point3 from, Point3 to, const Bounds& area) const;

  std::vector<Solid> solids_;  ///< those with a top, then the buildings' sides and the barriers
  StaticGrid grid_;            ///< indexes `solids_`
  StaticGrid structures_;
  std::vector<std::uint32_t> low_;  ///< the structures that something on the ground could step onto
  StaticGrid low_grid_;             ///< indexes `low_`
  std::vector<LevelBuilding> buildings_;
  StaticGrid footprints_;
  float lowest_roof_ = float_max;
};

}  // namespace lockstep
