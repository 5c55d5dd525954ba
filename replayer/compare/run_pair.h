#pragma once

// What is kept of a scenario's runs on two builds.

#include <string>
#include <vector>

#include "replayer/metrics/metric_values.h"

namespace lockstep {

/// A summary of one complete run.
struct RunDigest {
  MetricSummary summary;
  std::uint64_t state = 0;         ///< a digest of the state at every tick
  std::uint64_t observations = 0;  ///< and one of every observation
  /// For each of the scenario's expectations, why it failed, or nothing if it held.
  std::vector<std::string> expectations{};
  LOCKSTEP_FIELDS(summary, state, observations, expectations)
};

/// One seed, on both builds.
struct RunPair {
  std::uint64_t seed = 0;
  RunDigest base;
  RunDigest head;
  LOCKSTEP_FIELDS(seed, base, head)

  [[nodiscard]] bool looks_the_same() const { return base.observations == head.observations; }
};

}  // namespace lockstep
