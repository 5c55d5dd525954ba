#pragma once

// Computes smoothness metrics from speed samples, for both recordings and speed traces.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "replayer/metrics/histogram.h"
#include "replayer/metrics/metric_values.h"

namespace lockstep {

/// One speed sample, with the values derived from the samples before it.
struct Sample {
  double speed = 0.0;
  std::optional<double> accel{};
  std::optional<double> jerk{};
  bool hard_flip = false;
  double waited = 0.0;  ///< s, since the vehicle stopped
};

/// Differentiates the speed of one vehicle.
class SpeedDifferentiator {
 public:
  /// Adds a speed and returns its sample. `time` must increase from call to call.
  Sample add(double time, double speed);

  /// Discards the history, because the vehicle was teleported rather than driven.
  void interrupt() { *this = {}; }

 private:
  std::optional<double> time_;
  double speed_ = 0.0;
  std::optional<double> accel_;
  double period_ = 0.0;  ///< s, over which `accel_` was taken
  std::optional<double> braked_hard_at_;
  std::optional<double> standing_since_;
};

/// Accumulates the metrics of one group.
class MetricAccumulator {
 public:
  void add(const Sample& sample, const SampleLocation& moment);

  [[nodiscard]] MetricValues figures() const;
  [[nodiscard]] const WorstMoments& worst() const { return worst_; }
  [[nodiscard]] AccelDistribution spread() const { return spread_.spread(); }

 private:
  MetricValues figures_;
  WorstMoments worst_;
  Histogram accel_;
  Histogram jerk_;
  AccelDistributionAccumulator spread_;
  double speed_sum_ = 0.0;
  std::uint64_t harsh_ = 0;
};

/// The accumulators that one vehicle contributes to.
struct GroupAccumulators {
  MetricAccumulator* kind = nullptr;
  MetricAccumulator* class_ = nullptr;  ///< null when it has no class

  void add(const Sample& sample, const SampleLocation& moment) const {
    kind->add(sample, moment);
    if (class_ != nullptr) {
      class_->add(sample, moment);
    }
  }
};

class MetricGroups {
 public:
  /// Returns a vehicle's accumulators, which live as long as this. An empty kind is called `none`.
  GroupAccumulators of(std::string_view kind, std::string_view class_name);

  [[nodiscard]] std::size_t size() const { return by_name_.size(); }
  [[nodiscard]] std::vector<MetricGroup> groups() const;

 private:
  std::map<std::pair<std::string, std::string>, MetricAccumulator> by_name_;
};

}  // namespace lockstep
