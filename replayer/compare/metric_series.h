#pragma once

// Arranges paired runs by metric.

#include <span>
#include <string>
#include <vector>

#include "replayer/compare/run_pair.h"

namespace lockstep {

/// One metric over all seeds.
struct MetricSeries {
  std::string name;
  std::string unit;
  MetricRule rule;
  /// What one event adds, if the metric counts events; 0 if it varies continuously.
  double step = 0.0;
  std::vector<double> base{};  ///< only the seeds with both sides, if there are any
  std::vector<double> head{};
  std::vector<double> differences{};
  bool has_vanished =
      false;  ///< a counter that every run of the base has, and some of the head lack
  std::vector<std::uint64_t> seeds{};  ///< of the differences

  void add(std::uint64_t seed, double base_value, double head_value);
  [[nodiscard]] bool differs() const { return !differences.empty() && base != head; }
  [[nodiscard]] bool is_cost() const { return split_metric_name(name).group == cost_group; }
};

/// Returns a series for each metric that a run has: `expectations.held`, then the others by group
/// and in the table's order.
std::vector<MetricSeries> series_of(std::span<const RunPair> pairs,
                                    std::span<const MetricRule> rules);

/// Returns a series for each of the scenario's expectations, which is 1 in a run where it holds.
std::vector<MetricSeries> expectation_series(std::span<const RunPair> pairs);

}  // namespace lockstep
