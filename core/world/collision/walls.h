#pragma once

#include <span>
#include <vector>

#include "core/base/static_grid.h"
#include "core/world/collision/solid.h"
#include "core/world/level/level.h"

namespace lockstep {

/// All that is solid in a level: its buildings and its structures.
class Walls {
 public:
  explicit Walls(std::span<const LevelBuilding> buildings,
                 std::span<const LevelStructure> structures = {});

  /// Calls `visit(box)` for each structure, and each side of a building (a box of no width), that
  /// may touch a body in `area` whose height spans `levels`. A slope is as high as it is nearest
  /// the area's centre, so a body goes up it from its foot but not in from its side.
  template <class Visit>
  void query(const Bounds& area, Interval levels, Visit&& visit) const {
    grid_.query(area, at_height(area, levels, visit));
  }

  /// The same, for a body that asks every tick.
  template <class Visit>
  void query(const Bounds& area, EmptyRegionCache& known, Interval levels, Visit&& visit) const {
    grid_.query(area, known, at_height(area, levels, visit));
  }

  /// Whether a structure or the side of a building cuts through `box`.
  [[nodiscard]] bool touch(const Box& box, Interval levels) const;

  /// Whether `point` lies inside a building or a structure.
  [[nodiscard]] bool enclose(Vec2 point, Interval levels) const;

  /// The highest top or roof at `place` that is not above `y`, or `-float_max`.
  [[nodiscard]] float top_at(Vec2 place, float y) const;

  /// The lowest underside above `y`, or `float_max`.
  [[nodiscard]] float ceiling_at(Vec2 place, float y) const;

  /// The share of the way at which a line first meets something solid; 1 when it is clear. This is
  /// the ray of all sight and all shots. Roads and the ground do not stop it.
  [[nodiscard]] float trace(Point3 from, Point3 to) const;

  /// Calls `visit(heights)` for each building and structure that stands over or under `place`.
  template <class Visit>
  void for_each_at(Vec2 place, Visit&& visit) const {
    roofs_at(place, [&](float roof) { visit(Interval{0.0F, roof}); });
    structures_at(place, visit);
  }

  [[nodiscard]] bool any_structure_in(const Bounds& area) const;

  /// Whether nothing at all could carry a body that reaches no higher than `y`.
  [[nodiscard]] bool has_no_top_below(float y) const {
    return structures_.empty() && y < lowest_roof_;
  }

 private:
  template <class Visit>
  auto at_height(const Bounds& area, Interval levels, Visit& visit) const {
    return [&, levels](std::uint32_t index) {
      if (solids_[index].spans(lerp(area.low, area.high, 0.5F), levels)) {
        visit(solids_[index].box);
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

  [[nodiscard]] float trace_roofs(Point3 from, Point3 to, const Bounds& area) const;

  std::vector<Solid> solids_;  ///< the structures, then the buildings' sides
  StaticGrid grid_;            ///< of all of those
  StaticGrid structures_;
  std::vector<LevelBuilding> buildings_;
  StaticGrid footprints_;
  float lowest_roof_ = float_max;
};

}  // namespace lockstep
