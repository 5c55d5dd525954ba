// What a player could see of the city.

#include <algorithm>

#include "core/city/city.h"

namespace lockstep {
namespace {

constexpr Name player_kind = "player";
constexpr Name traffic_kind = "traffic";
constexpr Name parked_kind = "parked";
constexpr float full_health = 100.0F;  // nothing damages a vehicle

static_assert(names_of<Colour> == names_of<Light>, "a colour converts to a light by its number");

}  // namespace

Name City::kind_of(EntityId vehicle) const {
  if (vehicle == EntityId::none) {
    return {};
  }
  if (traffic_.driver_of(vehicle) != nullptr) {
    return traffic_kind;
  }
  return roster_.drives(vehicle) ? player_kind : parked_kind;
}

void City::report_sim_events() {
  const std::span<const EntityId> given_up = traffic_.given_up();
  for (const SimEvent& each : sim_.state().events) {
    Event event{label_of(each.type), each.subject,  kind_of(each.subject),
                each.other,          each.position, each.speed};
    event.detail = each.type == SimEventType::refused ? label_of(each.refusal) : Name{};
    events_.push_back(event);
    if (each.type == SimEventType::despawn &&
        std::count(given_up.begin(), given_up.end(), each.subject) > 0) {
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
                kind_of(crossing.vehicle),
                {},
                line.middle.at};
    events_.push_back(event);
    if (line.light && lights_.colour(*line.light, sim_.tick()) == Colour::red) {
      event.type = event_type::red_run;
      events_.push_back(event);
    }
  }
}

void City::observe(Observation& observation) const {
  std::span<const Driver> drivers = traffic_.drivers();
  for (const Vehicle& vehicle : sim_.state().vehicles) {
    const VehicleSpec& spec = sim_.spec(vehicle.class_);
    ObservedEntity& seen =
        observation.entities.emplace_back(ObservedEntity{.id = vehicle.id,
                                                         .kind = traffic_kind,
                                                         .class_ = label_of(vehicle.class_),
                                                         .position = vehicle.position,
                                                         .y = vehicle.y,
                                                         .heading = vehicle.heading,
                                                         .speed = vehicle.speed(),
                                                         .length = spec.length,
                                                         .width = spec.width,
                                                         .health = full_health});
    if (!drivers.empty() && drivers.front().id == vehicle.id) {
      seen.mode = label_of(drivers.front().mode);
      drivers = drivers.subspan(1);
    } else {
      seen.kind = kind_of(vehicle.id);
    }
  }
  observation.lights.resize(std::size_t{lights_per_signal} * world_.signals.count());
  for (std::uint32_t light = 0; light < observation.lights.size(); ++light) {
    observation.lights[light] = static_cast<Light>(lights_.colour(light, sim_.tick()));
  }
  observation.events = events_;
  for (const Player& player : roster_.players) {
    observation.counters.push_back({"player", player.vehicle, static_cast<double>(player.number)});
  }
}

}  // namespace lockstep
