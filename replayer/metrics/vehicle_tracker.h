#pragma once

#include <vector>

#include "core/contract/observation.h"
#include "replayer/metrics/smoothness.h"

namespace lockstep {

/// Follows the speed of each vehicle of a run, and accumulates it by kind and class.
class VehicleTracker {
 public:
  struct Vehicle {
    EntityId id{};
    Name kind;
    Name class_;
    GroupAccumulators groups;
    SpeedDifferentiator track;
  };

  VehicleTracker() = default;
  VehicleTracker(const VehicleTracker&) = delete;
  VehicleTracker& operator=(const VehicleTracker&) = delete;

  void sample(double seconds, const Observation& seen);

  /// Leaves out the vehicle's current interval, in which it was moved rather than driven.
  void interrupt(EntityId id);

  /// Returns a vehicle of the last sample, which may be gone by now, or null.
  [[nodiscard]] const Vehicle* find(EntityId id) const { return find_by_id(vehicles_, id); }

  /// Makes sure that a kind and a class are listed, even if they never have a sample.
  void list(std::string_view kind, std::string_view class_name) {
    accumulators_.of(kind, class_name);
  }

  [[nodiscard]] std::vector<MetricGroup> groups() const { return accumulators_.groups(); }

 private:
  MetricGroups accumulators_;
  std::vector<Vehicle> vehicles_;  ///< by rising id
};

}  // namespace lockstep
