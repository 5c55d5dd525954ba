#pragma once

// Samples the level's geometry to find where an agent can stand in one cell of a nav grid.

#include <array>
#include <optional>
#include <vector>

#include "core/world/world.h"

namespace lockstep {

/// The dimensions of the agent that a grid is built for.
struct NavBody {
  float clearance = 0.0F;  ///< m that it keeps from anything solid
  float step = 0.0F;       ///< m
  float height = 0.0F;     ///< m
  bool on_wheels = false;  ///< a car's grid marks roads and ramps
  std::optional<float>
      squeeze{};                ///< m that the centre of a tight cell keeps; none for no such cells
  float max_grade = float_max;  ///< rise per metre of the steepest slope that it takes

  [[nodiscard]] Interval height_range_at(float y) const { return {y + step, y + height}; }
};

/// A surface in a cell with room for the agent: the ground, or a floor above or below it.
struct NavFloor {
  float y = 0.0F;  ///< m, at the cell's centre
  /// The heights just inside the north, east, south and west edges, or `float_max` where the
  /// surface ends before the edge.
  std::array<float, 4> edges{};
  bool slope = false;
  bool road = false;
  bool by_a_ramp = false;  ///< near a slope, which a car must be able to line up with
  bool tight = false;      ///< only its centre has room

  /// Returns whether an agent may cross the cell along any line.
  [[nodiscard]] bool is_open_ground() const { return y == 0.0F && !slope && !tight; }
};

/// Only a cell of at most this size, in metres, can be tight.
inline constexpr float max_tight_cell_size = 1.0F;

/// A cell with more floors than this keeps the lowest ones.
inline constexpr std::size_t max_floors = 32;

/// Replaces `floors` with those of the cell around `centre`, lowest first.
void sample_cell(const World& world, const NavBody& body, Vec2 centre,
                 std::vector<NavFloor>& floors);

}  // namespace lockstep
