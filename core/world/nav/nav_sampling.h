#pragma once

// Where a body can stand in one cell of a navigation grid.

#include <array>
#include <optional>
#include <vector>

#include "core/world/world.h"

namespace lockstep {

/// Whom a grid is for.
struct NavBody {
  float clearance = 0.0F;  ///< m that it keeps from anything solid
  float step = 0.0F;       ///< m
  float height = 0.0F;     ///< m
  bool on_wheels = false;  ///< its grid has the ground alone, and knows the roads
  std::optional<float>
      squeeze{};  ///< m that the centre of a tight cell keeps; none for no such cells

  [[nodiscard]] Interval height_range_at(float y) const { return {y + step, y + height}; }
};

/// A surface in a cell that has room for the body: the ground, or a floor over or under it.
struct NavFloor {
  float y = 0.0F;  ///< m, at the cell's centre
  /// m just inside the north, east, south and west edge; `float_max` where it ends before that.
  std::array<float, 4> edges{};
  bool slope = false;
  bool road = false;
  bool tight = false;  ///< only its centre has room

  /// Whether a body may cross it along any line.
  [[nodiscard]] bool is_open_ground() const { return y == 0.0F && !slope && !tight; }
};

/// Of more floors than this over one another, the lowest count.
inline constexpr std::size_t max_floors = 32;

/// The floors of the cell around `centre`, from the lowest up, in place of what `floors` held.
void sample_cell(const World& world, const NavBody& body, Vec2 centre,
                 std::vector<NavFloor>& floors);

}  // namespace lockstep
