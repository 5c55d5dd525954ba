#include "replayer/metrics/metrics.h"

#include <algorithm>
#include <array>

namespace lockstep {
namespace {

constexpr std::array<std::pair<Name, MetricAccumulator::Counter>, 4> counted_events{{
    {event_type::collision, &MetricValues::collisions},
    {event_type::stuck_removed, &MetricValues::stuck_removed},
    {event_type::red_run, &MetricValues::red_runs},
    {event_type::junction_crossing, &MetricValues::junction_crossings},
}};

void count_once_each(MetricAccumulator* first, MetricAccumulator* second,
                     MetricAccumulator::Counter counter) {
  if (first != nullptr) {
    first->count(counter);
  }
  if (second != nullptr && second != first) {
    second->count(counter);
  }
}

}  // namespace

void Metrics::observe(Tick tick, const Observation& seen) {
  for (const Event& event : seen.events) {
    note(event, seen);
  }
  if (tick % ticks_per_sample == 0) {
    sample(tick, seen);
  }
}

MetricSummary Metrics::summary() const {
  MetricSummary summary{accumulators_.groups()};
  for (MetricGroup& group : summary.groups) {
    for (const auto& [type, counter] : counted_events) {
      group.figures.*counter = (group.figures.*counter).value_or(0);
    }
  }
  for (const auto& [type, count] : event_counts_) {
    summary.events.push_back({type, count});
  }
  return summary;
}

void Metrics::note(const Event& event, const Observation& seen) {
  ++event_counts_[std::string(event.type.view())];
  if (event.type == event_type::spawn || event.type == event_type::placed) {
    if (Vehicle* vehicle = find_by_id(vehicles_, event.subject)) {
      vehicle->track.interrupt();
    }
  }
  for (const auto& [type, counter] : counted_events) {
    if (event.type == type) {
      const GroupAccumulators subject = groups_of(event.subject, event.kind, seen);
      const GroupAccumulators other =
          type == event_type::collision ? groups_of(event.other, {}, seen) : GroupAccumulators{};
      count_once_each(subject.kind, other.kind, counter);
      count_once_each(subject.class_, other.class_, counter);
    }
  }
}

/// `kind` comes from the event and may be empty. The entity may no longer exist.
GroupAccumulators Metrics::groups_of(EntityId id, const Name& kind, const Observation& seen) {
  const bool stated = kind != Name{};
  if (const ObservedEntity* entity = find_by_id(seen.entities, id)) {
    return accumulators_.of((stated ? kind : entity->kind).view(), entity->class_.view());
  }
  if (const Vehicle* vehicle = find_by_id(vehicles_, id)) {
    return accumulators_.of((stated ? kind : vehicle->kind).view(), vehicle->class_.view());
  }
  return stated ? accumulators_.of(kind.view(), {}) : GroupAccumulators{};
}

/// Walks both lists by rising id, and closes the gaps of departed vehicles as it goes.
void Metrics::sample(Tick tick, const Observation& seen) {
  SampleLocation moment{to_seconds(tick)};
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
