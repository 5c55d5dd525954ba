#include "core/world/nav/ramp_links.h"

#include "core/world/nav/grid_lines.h"

namespace lockstep {
namespace {

constexpr float narrow_ramp_cells = 3.0F;  // a wider ramp always holds a chain of free cells
constexpr float ramp_lead_cells = 1.5F;    // beyond each end, in which a car lines up

bool is_narrow_ramp(const Solid& solid, const NavGrid& grid) {
  return solid.grade > 0.0F && solid.grade <= grid.body().max_grade &&
         solid.box.half_width >= grid.body().clearance &&
         2.0F * solid.box.half_width < narrow_ramp_cells * grid.cell();
}

}  // namespace

std::vector<RampLink> find_ramp_links(NavGrid& grid, Point3 from) {
  const World& world = grid.world();
  const float step = grid.body().step;
  const float lead = ramp_lead_cells * grid.cell();
  std::vector<Solid> ramps;
  world.walls.for_each_solid(bounds_around(from.at, lead), [&](const Solid& solid) {
    if (is_narrow_ramp(solid, grid) && std::abs(solid.top_near(from.at) - from.y) <= step) {
      ramps.push_back(solid);
    }
  });
  std::vector<RampLink> links;
  for (const Solid& ramp : ramps) {
    const auto middle_at = [&](float along) {
      const Vec2 at = from_local(ramp.box, {0.0F, along});
      return Point3{at, ramp.top_near(at)};
    };
    const float half = ramp.box.half_length;
    const Vec2 local = to_local(ramp.box, from.at);
    if (std::abs(local.x) > ramp.box.half_width || std::abs(local.z) > half + lead) {
      continue;
    }
    const bool is_on_it = std::abs(local.z) <= half;
    const Point3 entry = middle_at(is_on_it ? local.z : sign(local.z) * (half + lead));
    for (const float way : {-1.0F, 1.0F}) {
      const Point3 exit = middle_at(way * (half + lead));
      const auto is_open = [&](Point3 to) {
        return world.walls.trace_movement(to.raised(step), exit.raised(step)) == 1.0F;
      };
      // The ray over the ramp itself runs between its ends, or it would cut through its top.
      const Point3 start = middle_at(clamp(local.z, -half, half));
      const Point3 end = middle_at(way * half);
      const std::optional<SearchNode> to = nearest_node(grid, exit, lead, is_open);
      if (to && entry != exit && is_open(end) &&
          std::abs(world.surface_at(exit.at, exit.y, step) - exit.y) <= step &&
          world.walls.trace_movement(start.raised(step), end.raised(step)) == 1.0F) {
        links.push_back({entry, exit, *to});
      }
    }
  }
  return links;
}

}  // namespace lockstep
