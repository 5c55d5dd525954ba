#pragma once

// Stop lines, and the detection of vehicles that cross them.

#include <optional>
#include <vector>

#include "core/base/static_grid.h"
#include "core/sim/sim.h"

namespace lockstep {

/// The line across a lane where it enters a junction of three ways or more.
struct StopLine {
  LinePoint middle;
  float half_width = 0.0F;  ///< m
  float y = 0.0F;           ///< m
  std::optional<std::uint32_t> light;
  bool is_painted = true;  ///< it is not across a lane that has right of way

  [[nodiscard]] Vec2 end(float side) const {
    return middle.at + right_of(middle.direction) * (side * half_width);
  }
};

std::vector<StopLine> stop_lines_of(const World& world);

/// Detects the vehicles that cross a stop line during a step. It uses the real positions of their
/// front bumpers, so it treats players and traffic alike, whatever their drivers intended.
class StopLineDetector {
 public:
  struct Crossing {
    EntityId vehicle;
    const StopLine* line;
  };

  explicit StopLineDetector(const Sim& sim);

  /// Starts from where the vehicles are now, as at tick 0 or after a restore.
  void reset();
  const std::vector<Crossing>& after_step();

 private:
  struct Front {
    EntityId vehicle{};
    Vec2 at;
    EmptyRegionCache clear;  ///< a region known to hold no stop line
  };

  [[nodiscard]] Vec2 front_of(const Vehicle& vehicle) const;

  const Sim& sim_;
  std::vector<StopLine> lines_;
  StaticGrid grid_;
  std::vector<Front> fronts_;
  std::vector<Crossing> crossings_;
};

}  // namespace lockstep
