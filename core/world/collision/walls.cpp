#include "core/world/collision/walls.h"

namespace lockstep {
namespace {

constexpr float flush = 0.01F;      // m: an underside this close to a floor rests on it
constexpr float low_top = 0.65F;    // m: more than the usual step
constexpr float trace_leg = 32.0F;  // m of a ray per grid query

}  // namespace

Walls::Walls(std::span<const LevelBuilding> buildings, std::span<const LevelStructure> structures,
             std::span<const Solid> fixtures)
    : buildings_(buildings.begin(), buildings.end()) {
  std::vector<Bounds> bounds;
  const auto add = [&](const Solid& solid) {
    solids_.push_back(solid);
    bounds.push_back(bounds_of(solid.box).grown(flush));
  };
  for (const LevelStructure& structure : structures) {
    add(solid_of(structure));
  }
  for (const Solid& fixture : fixtures) {
    if (fixture.kind < SolidKind::barrier) {
      add(fixture);
    }
  }
  structures_ = StaticGrid(bounds);
  std::vector<Bounds> low_bounds;
  for (std::uint32_t index = 0; index < solids_.size(); ++index) {
    if (solids_[index].grade != 0.0F || solids_[index].top <= low_top) {
      low_.push_back(index);
      low_bounds.push_back(bounds[index]);
    }
  }
  low_grid_ = StaticGrid(std::move(low_bounds));

  std::vector<Bounds> footprints;
  for (const LevelBuilding& building : buildings) {
    Bounds& footprint = footprints.emplace_back();
    Vec2 before = building.outline.back();
    for (const Vec2 corner : building.outline) {
      if (corner != before) {
        solids_.push_back(
            {box_along(before, corner, 0.0F), 0.0F, building.height, 0.0F, SolidKind::building});
        bounds.push_back(bounds_of(before, corner));
      }
      footprint.include(corner);
      before = corner;
    }
    lowest_roof_ = min(lowest_roof_, building.height);
  }
  for (const Solid& fixture : fixtures) {
    if (fixture.kind >= SolidKind::barrier) {
      add(fixture);
    }
  }
  grid_ = StaticGrid(std::move(bounds));
  footprints_ = StaticGrid(std::move(footprints));
}

bool Walls::touch(const Box& box, Interval heights) const {
  bool touched = false;
  query(bounds_of(box), heights, [&](const Box& wall) { touched = touched || overlap(box, wall); });
  return touched;
}

bool Walls::enclose(Vec2 point, Interval heights) const {
  bool inside = false;
  for_each_at(point, [&](Interval solid) {
    inside = inside || (heights.to > solid.from && heights.from < solid.to);
  });
  return inside;
}

float Walls::top_at(Vec2 place, float y) const {
  float carrier = -float_max;
  const auto consider = [&](float top) { carrier = top <= y ? max(carrier, top) : carrier; };
  if (y > low_top) {
    structures_at(place, [&](Interval solid) { consider(solid.to); });
  } else {  // as for most bodies at most ticks
    low_grid_.query({place, place}, [&](std::uint32_t index) {
      if (const Solid& solid = solids_[low_[index]]; solid.covers(place)) {
        consider(solid.top_near(place));
      }
    });
  }
  if (y >= lowest_roof_) {
    roofs_at(place, consider);
  }
  return carrier;
}

float Walls::ceiling_at(Vec2 place, float y) const {
  float lowest = float_max;
  structures_at(place, [&](Interval solid) {
    lowest = solid.from > y + flush ? min(lowest, solid.from) : lowest;
  });
  if (y + flush < 0.0F) {
    roofs_at(place, [&](float /*roof*/) { lowest = min(lowest, 0.0F); });
  }
  return lowest;
}

bool Walls::any_structure_in(const Bounds& area) const {
  bool any = false;
  structures_.query(area, [&](std::uint32_t /*index*/) { any = true; });
  return any;
}

float Walls::grade_at(Point3 place) const {
  float steepest = 0.0F;
  structures_.query({place.at, place.at}, [&](std::uint32_t index) {
    const Solid& solid = solids_[index];
    if (solid.covers(place.at) && std::abs(solid.top_near(place.at) - place.y) <= flush) {
      steepest = max(steepest, solid.grade);
    }
  });
  return steepest;
}

float Walls::cast(Point3 from, Point3 to, SolidKind last) const {
  const int legs = 1 + static_cast<int>(min(distance(from.at, to.at), level_extent) / trace_leg);
  float first = 1.0F;
  Vec2 start = from.at;
  for (int leg = 1; leg <= legs; ++leg) {
    const float reached = static_cast<float>(leg) / static_cast<float>(legs);
    const Vec2 end = lerp(from.at, to.at, reached);
    const Bounds area = bounds_of(start, end).grown(flush);
    grid_.query(area, [&](std::uint32_t index) {
      if (solids_[index].kind <= last) {
        first = min(first, solids_[index].entry_fraction(from, to));
      }
    });
    if (from.y >= lowest_roof_ && to.y < from.y) {
      first = min(first, trace_roofs(from, to, area));
    }
    if (first <= reached) {
      break;
    }
    start = end;
  }
  return first;
}

/// Returns the fraction at which a descending ray hits a roof in `area`, or 1.
float Walls::trace_roofs(Point3 from, Point3 to, const Bounds& area) const {
  float first = 1.0F;
  footprints_.query(area, [&](std::uint32_t index) {
    const LevelBuilding& building = buildings_[index];
    const float share = (from.y - building.height) / (from.y - to.y);
    if (share >= 0.0F && share < first &&
        inside_outline(building.outline, lerp(from.at, to.at, share))) {
      first = share;
    }
  });
  return first;
}

}  // namespace lockstep
