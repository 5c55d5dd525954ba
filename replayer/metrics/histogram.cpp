#include "replayer/metrics/histogram.h"

#include <algorithm>
#include <bit>

namespace lockstep {
namespace {

constexpr double linear_range = 128.0;
constexpr double bins_per_unit = 100.0;
constexpr double ceiling = 1e12;

/// The exponent and the first seven bits of the fraction: 128 steps to each doubling.
std::size_t leading_bits(double value) { return std::bit_cast<std::uint64_t>(value) >> 45U; }

std::size_t bin_of(double magnitude) {
  if (magnitude < linear_range) {
    return static_cast<std::size_t>(magnitude * bins_per_unit);
  }
  return static_cast<std::size_t>(linear_range * bins_per_unit) +
         leading_bits(magnitude < ceiling ? magnitude : ceiling) - leading_bits(linear_range);
}

}  // namespace

void Histogram::add(double magnitude) {
  const std::size_t index = bin_of(magnitude);
  if (index >= bins_.size()) {
    bins_.resize(index + 1);
  }
  ++count_;
  ++bins_[index].count;
  bins_[index].largest = std::max(bins_[index].largest, magnitude);
}

double Histogram::percentile(std::uint64_t percent) const {
  const std::uint64_t rank = (count_ * percent + 99) / 100;
  std::uint64_t seen = 0;
  for (const Bin& bin : bins_) {
    seen += bin.count;
    if (seen >= rank) {
      return bin.largest;
    }
  }
  return 0.0;
}

}  // namespace lockstep
