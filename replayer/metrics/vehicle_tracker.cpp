#include "replayer/metrics/vehicle_tracker.h"

namespace lockstep {

void VehicleTracker::interrupt(EntityId id) {
  if (Vehicle* vehicle = find_by_id(vehicles_, id)) {
    vehicle->track.interrupt();
  }
}

/// Walks both lists by rising id, and closes the gaps of departed vehicles as it goes.
void VehicleTracker::sample(double seconds, const Observation& seen) {
  SampleLocation moment{seconds};
  std::size_t kept = 0;
  std::size_t next = 0;
  for (const ObservedEntity& entity : seen.entities) {
    if (entity.form != Form::vehicle) {
      continue;
    }
    while (next < vehicles_.size() && vehicles_[next].id < entity.id) {
      ++next;
    }
    if (next == vehicles_.size() || vehicles_[next].id != entity.id) {
      vehicles_.insert(vehicles_.begin() + static_cast<std::ptrdiff_t>(next), {entity.id});
    }
    if (kept != next) {
      vehicles_[kept] = vehicles_[next];
    }
    ++next;
    Vehicle& vehicle = vehicles_[kept++];
    if (vehicle.groups.kind == nullptr || vehicle.kind != entity.kind ||
        vehicle.class_ != entity.class_) {
      vehicle.kind = entity.kind;
      vehicle.class_ = entity.class_;
      vehicle.groups = accumulators_.of(entity.kind.view(), entity.class_.view());
    }
    moment.entity = entity.id;
    moment.position = entity.position;
    vehicle.groups.add(vehicle.track.add(moment.time, entity.speed), moment);
  }
  vehicles_.resize(kept);
}

}  // namespace lockstep
