// What a player could see of the city.

#include <algorithm>
#include <bit>

#include "core/city/city.h"
#include "core/sim/car_hits.h"

namespace lockstep {
namespace {

static_assert(names_of<Colour> == names_of<Light>, "a colour converts to a light by its number");

constexpr Name object_kind = "object";

/// The worst that is wrong with a vehicle, if anything is.
Name plight_of(const Vehicle& vehicle) {
  if (vehicle.fire) {
    return "burning";
  }
  if (vehicle.is_wrecked()) {
    return "wrecked";
  }
  return vehicle.flipped > 0 ? "flipped" : Name{};
}

ObservedEntity object_at(EntityId id, Name what, Name mode, Point3 place, Vec2 velocity,
                         float size) {
  return {.id = id,
          .form = Form::object,
          .kind = object_kind,
          .class_ = what,
          .mode = mode,
          .position = place.at,
          .y = place.y,
          .heading = heading_of(velocity),
          .speed = length(velocity),
          .length = size,
          .width = size};
}

}  // namespace

void City::observe(Observation& observation) const {
  observe_vehicles(observation);
  observe_the_rest(observation);
  observation.lights.resize(std::size_t{lights_per_signal} * world_.signals.count());
  for (std::uint32_t light = 0; light < observation.lights.size(); ++light) {
    observation.lights[light] = static_cast<Light>(lights_.colour(light, sim_.tick()));
  }
  observation.events = events_;
  readouts_.clear();
  roster_.read_out(readouts_);
  chasers_.read_out(readouts_);
  bots_.read_out(readouts_);
  crowd_.read_out(readouts_);
  roles_.read_out(readouts_);
  stealth_.read_out(readouts_);
  police_.read_out(readouts_);
  alife_.read_out(readouts_);
  if (clock_.setting || crowd_.state || roles_.state) {
    readouts_.push_back({"clock", {}, std::floor(clock_.minute_of_day(sim_.tick()))});
  }
  for (const Readout& each : readouts_) {
    observation.counters.push_back({each.name, each.owner, each.value});
  }
}

void City::observe_vehicles(Observation& observation) const {
  std::span<const Driver> drivers = traffic_.drivers();
  for (const Vehicle& vehicle : sim_.state().vehicles) {
    const VehicleSpec& spec = sim_.spec(vehicle.class_);
    ObservedEntity& seen =
        observation.entities.emplace_back(ObservedEntity{.id = vehicle.id,

                                                         .class_ = label_of(vehicle.class_),
                                                         .position = vehicle.position,
                                                         .y = vehicle.y,
                                                         .heading = vehicle.heading,
                                                         .speed = vehicle.speed(),
                                                         .length = spec.length,
                                                         .width = spec.width,
                                                         .health = vehicle.health});
    // Most vehicles are the traffic's, whose drivers are in the same order.
    if (!drivers.empty() && drivers.front().id == vehicle.id) {
      const Label label = drivers.front().label();
      seen.kind = label.kind;
      seen.role = label.role;
      seen.mode = label.mode;
      drivers = drivers.subspan(1);
    } else {
      const Label label = describe(vehicle.id);
      seen.kind = label.kind;
      seen.role = label.role;
      seen.mode = vehicle.driver != EntityId::none ? label.mode : plight_of(vehicle);
    }
    if (vehicle.fire || vehicle.is_wrecked() || vehicle.flipped > 0) {
      observation.counters.push_back({plight_of(vehicle), vehicle.id, 1.0});
    }
    if (vehicle.tune) {
      observation.counters.push_back({"tuned", vehicle.id, 1.0});
    }
    if (vehicle.flat_tyres != 0) {
      observation.counters.push_back(
          {"flat_tyres", vehicle.id, static_cast<double>(std::popcount(vehicle.flat_tyres))});
    }
  }
}

void City::observe_the_rest(Observation& observation) const {
  std::vector<ObservedEntity>& entities = observation.entities;
  auto sorted = std::ssize(entities);
  const auto merge = [&] {
    std::inplace_merge(
        entities.begin(), entities.begin() + sorted, entities.end(),
        [](const ObservedEntity& a, const ObservedEntity& b) { return a.id < b.id; });
    sorted = std::ssize(entities);
  };
  for (const std::uint32_t index : sim_.afoot()) {
    const Character& body = sim_.state().characters[index];
    const Footing& foot = *body.foot;
    const Label label = describe(body.id);
    const float size = 2.0F * sim_.disc_of(body).radius;
    entities.push_back({body.id, Form::character, label.kind, label_of(body.species), label.role,
                        body.is_up() ? label.mode : label_of(body.condition), foot.position, foot.y,
                        foot.heading, dot(foot.velocity, direction_of(foot.heading)), size, size,
                        body.health});
    if (foot.is_cloaked()) {
      observation.counters.push_back({"visibility", body.id, tuning_.abilities.cloak});
    }
    if (foot.hidden) {
      observation.counters.push_back({"hidden", body.id, 1.0});
    }
  }
  merge();
  for (const Piece& piece : sim_.state().pieces) {
    entities.push_back(object_at(piece.id, label_of(piece.kind), piece.loose ? "loose" : Name{},
                                 {piece.position, piece.y}, piece.velocity, 2.0F * piece_radius));
    if (piece.velocity == Vec2{}) {
      entities.back().heading = wrap_angle(piece.heading);
    }
  }
  merge();
  for (const Strip& each : sim_.state().strips) {
    ObservedEntity& seen = entities.emplace_back(
        object_at(each.id, "strip", {}, {lerp(each.from, each.end(), 0.5F), each.y}, {},
                  2.0F * piece_radius));
    seen.heading = heading_of(each.to - each.from);
    seen.length = distance(each.from, each.end());
  }
  merge();
  for (const Grenade& each : sim_.state().grenades) {
    entities.push_back(
        object_at(each.id, label_of(Item::grenade), {}, each.place, each.velocity, piece_radius));
  }
  merge();
}

}  // namespace lockstep
