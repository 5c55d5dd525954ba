#pragma once

// Neighbours and integer step costs of an eight-connected grid.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "core/base/astar.h"

namespace lockstep {

/// The ratio of these two costs is the square root of two, to seven digits.
inline constexpr SearchCost straight_step_cost = 2378;
inline constexpr SearchCost diagonal_step_cost = 3363;

inline constexpr SearchNode no_node = ~SearchNode{0};

struct GridStep {
  std::int32_t east;
  std::int32_t north;
};

/// North, east, south and west; then the diagonal that follows each of those, clockwise.
inline constexpr std::array<GridStep, 8> grid_steps{
    {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};

constexpr SearchCost step_cost(std::size_t direction) {
  return direction < 4 ? straight_step_cost : diagonal_step_cost;
}

/// Returns the octile distance: the cost of that offset in cells over open ground.
inline SearchCost octile_cost(std::int32_t east, std::int32_t north) {
  const auto across = static_cast<SearchCost>(std::abs(east));
  const auto along = static_cast<SearchCost>(std::abs(north));
  return std::max(across, along) * straight_step_cost +
         std::min(across, along) * (diagonal_step_cost - straight_step_cost);
}

/// Calls `visit(direction, node)` for up to eight neighbours. `step(node, side)` returns the node
/// across one of the four sides, or `no_node`. Corners are never cut: a diagonal needs both
/// orthogonal routes to be open.
template <class Step, class Visit>
void for_each_neighbour(SearchNode from, Step&& step, Visit&& visit) {
  std::array<SearchNode, 4> beside{};
  for (std::size_t side = 0; side < 4; ++side) {
    beside[side] = step(from, side);
    if (beside[side] != no_node) {
      visit(side, beside[side]);
    }
  }
  for (std::size_t side = 0; side < 4; ++side) {
    const std::size_t next = (side + 1) % 4;
    if (beside[side] != no_node && beside[next] != no_node) {
      const SearchNode corner = step(beside[side], next);
      if (corner != no_node && corner == step(beside[next], side)) {
        visit(4 + side, corner);
      }
    }
  }
}

}  // namespace lockstep
