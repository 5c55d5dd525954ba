// Turns what happened in a step into the events of the observation.

#include <algorithm>

#include "core/city/city.h"

namespace lockstep {

EntityLabel City::describe(EntityId id) const {
  if (id == EntityId::none) {
    return {};
  }
  const Vehicle* car = sim_.vehicle(id);
  const EntityId body = car != nullptr ? car->driver : id;
  if (const traffic::Driver* driver = traffic().driver_of(id)) {
    return driver->label();
  }
  if (car != nullptr && body == EntityId::none) {
    return {"parked"};
  }
  for (const Director* each : observation_order_) {
    if (const std::optional<EntityLabel> label = each->describe(body)) {
      return {label->kind, label->role, label->mode, label->status};  // a whole copy would stall
    }
  }
  static constexpr EntityLabel dummy{.kind = kind::dummy, .status = CivilStatus::bystander};
  return sim_.character(body) != nullptr ? dummy : EntityLabel{};
}

void City::report_events() {
  for (const AiEvent& each : ai_events_) {
    if (each.type == event_type::named && !sim_.has(each.subject)) {
      continue;  // its spawn was refused
    }
    const Prop* prop = find_by_id(sim_.state().pieces, each.subject);
    const Pose unmoving{prop != nullptr ? prop->position : Vec2{}};
    events_.push_back({each.type, each.subject, describe(each.subject).kind, each.other,
                       sim_.pose_of(each.subject).value_or(unmoving).position, each.value,
                       each.detail});
  }
  const std::span<const EntityId> stuck = traffic().stuck_removals();
  for (const SimEvent& each : sim_.state().events) {
    const bool gone = each.type == SimEventType::despawn;
    Event event{label_of(each.type),
                each.subject,
                describe(each.subject).kind,
                each.other,
                each.type == SimEventType::shot ? each.end : each.position,
                each.value};
    if (const Character* shooter = sim_.character(each.subject);
        each.type == SimEventType::shot && shooter->is_seated()) {
      event.subject = shooter->vehicle;  // a seated shooter is observed as its vehicle
    }
    if (gone && event.kind == Name{}) {
      event.kind = describe(each.other).kind;  // a vehicle takes its driver's kind
    }
    if (each.type == SimEventType::refused) {
      event.detail = label_of(each.refusal);
    } else if (each.cause != Cause::none) {
      event.detail = label_of(each.cause);
    }
    events_.push_back(event);
    if (gone && std::count(stuck.begin(), stuck.end(), each.subject) > 0) {
      event.type = event_type::stuck_removed;
      events_.push_back(event);
    }
  }
}

void City::report_crossings() {
  for (const StopLineDetector::Crossing& crossing : stop_lines_.after_step()) {
    const StopLine& line = *crossing.line;
    Event event{event_type::junction_crossing,
                crossing.vehicle,
                describe(crossing.vehicle).kind,
                {},
                line.middle.at};
    events_.push_back(event);
    if (line.light && traffic().lights().colour(*line.light, sim_.tick()) == SignalColour::red) {
      event.type = event_type::red_run;
      events_.push_back(event);
    }
  }
}

}  // namespace lockstep
