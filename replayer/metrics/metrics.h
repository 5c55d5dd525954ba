#pragma once

// Computes the metrics of a run.

#include <map>
#include <string>
#include <vector>

#include "core/base/tick.h"
#include "core/contract/observation.h"
#include "replayer/metrics/smoothness.h"

namespace lockstep {

/// Speeds are sampled, and exported, every 50 ms.
inline constexpr Tick ticks_per_sample = 3;

/// Measures a run from its observations alone. Its memory does not grow with the run's length.
class Metrics {
 public:
  Metrics() = default;
  Metrics(const Metrics&) = delete;
  Metrics& operator=(const Metrics&) = delete;

  /// Call it for every tick, in order from 0.
  void observe(Tick tick, const Observation& seen);

  [[nodiscard]] MetricSummary summary() const;

 private:
  struct Vehicle {
    EntityId id{};
    Name kind;
    Name class_;
    GroupAccumulators groups;
    SpeedDifferentiator track;
  };

  void note(const Event& event, const Observation& seen);
  GroupAccumulators groups_of(EntityId id, const Name& kind, const Observation& seen);
  void sample(Tick tick, const Observation& seen);

  MetricGroups accumulators_;
  std::vector<Vehicle> vehicles_;  ///< those of the last sample, by rising id
  std::map<std::string, std::uint64_t, std::less<>> event_counts_;
};

}  // namespace lockstep
