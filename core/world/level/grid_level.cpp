#include "core/world/level/grid_level.h"

namespace lockstep {
namespace {

constexpr float pavement = 7.0F;  // m from the kerb to the buildings
constexpr float alley = 6.0F;     // m between the buildings of a block
constexpr float min_building_width = 12.0F;

std::string node_id(int column, int row) {
  return std::to_string(column) + "/" + std::to_string(row);
}

/// Adds four buildings to a block where they fit, and otherwise one.
void build_on_block(Level& level, Vec2 corner, float road_half_width) {
  const float plot = level.block - 2.0F * (road_half_width + pavement);
  const int across = plot >= 2.0F * min_building_width + alley ? 2 : 1;
  const float size = across == 2 ? 0.5F * (plot - alley) : plot;
  for (int row = 0; row < across; ++row) {
    for (int column = 0; column < across; ++column) {
      const Vec2 low = corner + Vec2{1.0F, 1.0F} * (road_half_width + pavement) +
                       Vec2{static_cast<float>(column), static_cast<float>(row)} * (size + alley);
      level.buildings.push_back(
          {{low, low + Vec2{size, 0.0F}, low + Vec2{size, size}, low + Vec2{0.0F, size}}});
    }
  }
}

}  // namespace

Level expand_grid(Level level) {
  const int side = level.grid.value_or(0);
  const float half_side = 0.5F * static_cast<float>(side - 1);
  LevelRoad road{.lanes = level.lanes};
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Vec2 at =
          Vec2{static_cast<float>(column) - half_side, static_cast<float>(row) - half_side} *
          level.block;
      const bool goes_east = column + 1 < side;
      const bool goes_north = row + 1 < side;
      road.from = node_id(column, row);
      level.nodes.push_back({road.from, at});
      if (goes_east) {
        road.to = node_id(column + 1, row);
        level.roads.push_back(road);
      }
      if (goes_north) {
        road.to = node_id(column, row + 1);
        level.roads.push_back(road);
      }
      if (goes_east && goes_north) {
        build_on_block(level, at, static_cast<float>(road.lanes) * road.lane_width);
      }
      if (goes_east && goes_north && column > 0 && row > 0) {
        level.lights.push_back(at);
      }
    }
  }
  return level;
}

}  // namespace lockstep
