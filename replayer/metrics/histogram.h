#pragma once

#include <cstdint>
#include <vector>

namespace lockstep {

/// Computes percentiles of magnitudes in bounded memory, to 0.01 below 128 and to 1% above.
class Histogram {
 public:
  /// `magnitude` is at least 0.
  void add(double magnitude);

  /// Returns the nearest-rank percentile, or 0 if nothing was added. The result is the largest
  /// value in the rank's bin, so it did occur and is never too low.
  [[nodiscard]] double percentile(std::uint64_t percent) const;

  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  struct Bin {
    std::uint64_t count = 0;
    double largest = 0.0;
  };

  std::vector<Bin> bins_;
  std::uint64_t count_ = 0;
};

}  // namespace lockstep
