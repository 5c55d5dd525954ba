#include "replayer/metrics/smoothness.h"

#include <cmath>

namespace lockstep {
namespace {

constexpr double harsh_accel = 5.0;       ///< m/s²
constexpr double flip_braking = -3.0;     ///< m/s²
constexpr double flip_accel = 2.0;        ///< m/s²
constexpr double flip_window = 0.100001;  ///< s: 100 ms, with room for the rounding of times
constexpr double standing_speed = 0.1;    ///< m/s

void keep_larger(double value, const SampleLocation& moment, double& largest,
                 std::optional<SampleLocation>& when) {
  if (value > largest) {
    largest = value;
    when = moment;
  }
}

}  // namespace

Sample SpeedDifferentiator::add(double time, double speed) {
  Sample sample{speed};
  if (time_) {
    const double period = time - *time_;
    const double accel = (speed - speed_) / period;
    if (accel_) {
      sample.jerk = (accel - *accel_) / ((period + period_) / 2);
    }
    if (accel <= flip_braking) {
      braked_hard_at_ = time;
    } else if (accel >= flip_accel && braked_hard_at_) {
      sample.hard_flip = time - *braked_hard_at_ <= flip_window;
      braked_hard_at_.reset();
    }
    sample.accel = accel_ = accel;
    period_ = period;
  }
  if (std::abs(speed) < standing_speed) {
    standing_since_ = standing_since_.value_or(time);
    sample.waited = time - *standing_since_;
  } else {
    standing_since_.reset();
  }
  time_ = time;
  speed_ = speed;
  return sample;
}

void MetricAccumulator::add(const Sample& sample, const SampleLocation& moment) {
  ++figures_.samples;
  speed_sum_ += sample.speed;
  figures_.hard_flips += sample.hard_flip ? 1 : 0;
  keep_larger(sample.waited, moment, figures_.longest_wait, worst_.longest_wait);
  if (sample.accel) {
    accel_.add(std::abs(*sample.accel));
    spread_.add(*sample.accel, moment.position);
    harsh_ += std::abs(*sample.accel) > harsh_accel ? 1 : 0;
    keep_larger(*sample.accel, moment, figures_.accel_max, worst_.accel_max);
    keep_larger(-*sample.accel, moment, figures_.decel_max, worst_.decel_max);
  }
  if (sample.jerk) {
    jerk_.add(std::abs(*sample.jerk));
    keep_larger(std::abs(*sample.jerk), moment, figures_.jerk_max, worst_.jerk_max);
  }
}

MetricValues MetricAccumulator::figures() const {
  const auto mean = [](double sum, std::uint64_t count) {
    return count > 0 ? sum / static_cast<double>(count) : 0.0;
  };
  MetricValues figures = figures_;
  figures.accel_p50 = accel_.percentile(50);
  figures.accel_p99 = accel_.percentile(99);
  figures.jerk_p99 = jerk_.percentile(99);
  figures.accel_over5_share = mean(static_cast<double>(harsh_), accel_.count());
  figures.mean_speed = mean(speed_sum_, figures.samples);
  // The difference of two sample times is 12.349999999999994 where 12.35 is meant.
  figures.longest_wait = std::round(figures.longest_wait * 1e6) / 1e6;
  return figures;
}

GroupAccumulators MetricGroups::of(std::string_view kind, std::string_view class_name) {
  const std::string name(kind.empty() ? "none" : kind);
  return {&by_name_[{name, ""}],
          class_name.empty() ? nullptr : &by_name_[{name, std::string(class_name)}]};
}

std::vector<MetricGroup> MetricGroups::groups() const {
  std::vector<MetricGroup> groups;
  for (const auto& [name, accumulator] : by_name_) {
    groups.push_back({name.first, name.second, accumulator.figures(), accumulator.worst(),
                      name.second.empty() ? accumulator.spread() : AccelDistribution{}});
  }
  return groups;
}

}  // namespace lockstep
