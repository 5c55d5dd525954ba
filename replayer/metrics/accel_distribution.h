#pragma once

// Collects a histogram of accelerations and a map of harsh braking, for reports.

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "core/base/fields.h"
#include "core/base/vec2.h"

namespace lockstep {

/// A square of ground on which vehicles braked harshly.
struct BrakingSpot {
  Vec2 position;  ///< its middle
  std::uint64_t samples = 0;
  LOCKSTEP_FIELDS(position, samples)
};

/// A histogram of accelerations, and where in the level the harsh braking was. A recording stores
/// it with its metrics, so a report can draw the base without the build that made it.
struct AccelDistribution {
  static constexpr double lowest = -10.0;    ///< m/s², where the first bin begins
  static constexpr double bin_width = 0.25;  ///< m/s²
  static constexpr std::size_t bins = 80;
  static constexpr double harsh = -3.0;      ///< m/s², and below
  static constexpr float spot_size = 10.0F;  ///< m
  static constexpr std::size_t max_spots = 200;

  std::vector<std::uint64_t> accel_counts;  ///< by bin; the outer two take all beyond them
  std::vector<BrakingSpot> braking;         ///< the busiest first
  LOCKSTEP_FIELDS(accel_counts, braking)
};

/// Accumulates an `AccelDistribution`. Its memory is bounded by the level's area.
class AccelDistributionAccumulator {
 public:
  void add(double accel, const std::optional<Vec2>& position);
  void add(const AccelDistribution& other);
  [[nodiscard]] AccelDistribution spread() const;

 private:
  void add_braking(Vec2 position, std::uint64_t samples);

  std::array<std::uint64_t, AccelDistribution::bins> counts_{};
  std::map<std::pair<float, float>, std::uint64_t> braking_;
};

}  // namespace lockstep
