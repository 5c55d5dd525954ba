// What happened in a step, and to whom, as a player would name it.

#include <algorithm>

#include "core/city/city.h"

namespace lockstep {

EntityLabel City::describe(EntityId id) const {
  if (id == EntityId::none) {
    return {};
  }
  const Vehicle* car = sim_.vehicle(id);
  const EntityId body = car != nullptr ? car->driver : id;
  if (const Driver* driver = traffic_.driver_of(id)) {
    return driver->label();
  }
  if (car != nullptr && body == EntityId::none) {
    return {"parked"};
  }
  std::optional<EntityLabel> label;
  const auto ask = [&](const auto&... directors) {
    return ((label = directors.describe(body)) || ...);
  };
  if (ask(roster_, crowd_, chasers_, bots_, roles_, stealth_, police_, alife_, traffic_)) {
    return *label;
  }
  return sim_.character(body) != nullptr ? EntityLabel{kind::dummy} : EntityLabel{};
}

void City::report_events() {
  for (const AiEvent& each : ai_events_) {
    const Prop* prop = find_by_id(sim_.state().pieces, each.subject);
    const Pose unmoving{prop != nullptr ? prop->position : Vec2{}};
    events_.push_back({each.type, each.subject, describe(each.subject).kind, each.other,
                       sim_.pose_of(each.subject).value_or(unmoving).position, each.value,
                       each.detail});
  }
  const std::span<const EntityId> given_up = traffic_.given_up();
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
      event.subject = shooter->vehicle;  // which is what can be seen of it
    }
    if (gone && event.kind == Name{}) {
      event.kind = describe(each.other).kind;  // a vehicle is known by its driver
    }
    if (each.type == SimEventType::refused) {
      event.detail = label_of(each.refusal);
    } else if (each.cause != Cause::none) {
      event.detail = label_of(each.cause);
    }
    events_.push_back(event);
    if (gone && std::count(given_up.begin(), given_up.end(), each.subject) > 0) {
      event.type = event_type::stuck_removed;
      events_.push_back(event);
    }
  }
}

void City::report_crossings() {
  for (const LineJudge::Crossing& crossing : judge_.after_step()) {
    const StopLine& line = *crossing.line;
    Event event{event_type::junction_crossing,
                crossing.vehicle,
                describe(crossing.vehicle).kind,
                {},
                line.middle.at};
    events_.push_back(event);
    if (line.light && lights_.colour(*line.light, sim_.tick()) == SignalColour::red) {
      event.type = event_type::red_run;
      events_.push_back(event);
    }
  }
}

}  // namespace lockstep
