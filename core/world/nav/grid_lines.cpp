#include "core/world/nav/grid_lines.h"

namespace lockstep {
namespace {

constexpr float snap_radius_cells = 3.0F;
constexpr float segment_clearance_fraction =
    0.5F;  // of the clearance: less than any body that stands at a wall

}  // namespace

bool line_is_clear(NavGrid& grid, Vec2 from, Vec2 to) {
  return line_is_clear(grid, from, to,
                       [](NavAddress /*address*/, const NavNode& /*node*/) { return true; });
}

bool is_segment_clear(const NavGrid& grid, Point3 from, Point3 to) {
  const NavBody& body = grid.body();
  const Walls& walls = grid.world().walls;
  // The ray is exact on slopes, and the box on all else.
  return walls.trace_movement(from.raised(body.step), to.raised(body.step)) == 1.0F &&
         !walls.touch(box_along(from.at, to.at, segment_clearance_fraction * body.clearance),
                      body.height_range_at(max(from.y, to.y)));
}

std::optional<SearchNode> node_for(NavGrid& grid, Point3 place) {
  const float lift = grid.body().step;
  return nearest_node(
      grid, place, snap_radius_cells * grid.cell() + grid.body().clearance, [&](Point3 point) {
        return grid.world().walls.trace_movement(place.raised(lift), point.raised(lift)) == 1.0F;
      });
}

}  // namespace lockstep
