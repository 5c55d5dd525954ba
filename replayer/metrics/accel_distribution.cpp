#include "replayer/metrics/accel_distribution.h"

#include <algorithm>
#include <cmath>

namespace lockstep {

void AccelDistributionAccumulator::add(double accel, const std::optional<Vec2>& position) {
  const double bin = (accel - AccelDistribution::lowest) / AccelDistribution::bin_width;
  ++counts_[bin > 0.0 ? static_cast<std::size_t>(std::min(bin, AccelDistribution::bins - 1.0)) : 0];
  if (accel <= AccelDistribution::harsh && position) {
    add_braking(*position, 1);
  }
}

void AccelDistributionAccumulator::add(const AccelDistribution& other) {
  for (std::size_t bin = 0; bin < std::min(other.accel_counts.size(), counts_.size()); ++bin) {
    counts_[bin] += other.accel_counts[bin];
  }
  for (const BrakingSpot& spot : other.braking) {
    add_braking(spot.position, spot.samples);
  }
}

void AccelDistributionAccumulator::add_braking(Vec2 position, std::uint64_t samples) {
  const auto middle = [](float metres) {
    return (std::floor(metres / AccelDistribution::spot_size) + 0.5F) *
           AccelDistribution::spot_size;
  };
  braking_[{middle(position.x), middle(position.z)}] += samples;
}

AccelDistribution AccelDistributionAccumulator::spread() const {
  AccelDistribution spread{{counts_.begin(), counts_.end()}};
  for (const auto& [place, samples] : braking_) {
    spread.braking.push_back({{place.first, place.second}, samples});
  }
  std::stable_sort(
      spread.braking.begin(), spread.braking.end(),
      [](const BrakingSpot& a, const BrakingSpot& b) { return a.samples > b.samples; });
  spread.braking.resize(std::min(spread.braking.size(), AccelDistribution::max_spots));
  return spread;
}

}  // namespace lockstep
