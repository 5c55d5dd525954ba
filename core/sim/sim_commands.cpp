// How the simulation checks and carries out its commands.

#include "core/base/trig.h"
#include "core/sim/sim.h"

namespace lockstep {
namespace {

constexpr float fastest_placement = 150.0F;  // m/s

void put(Vehicle& vehicle, const Placement& place) {
  const Vec2 forward = direction_of(place.heading);
  vehicle = {.id = vehicle.id,
             .class_ = vehicle.class_,
             .driver = vehicle.driver,
             .position = place.position,
             .heading = wrap_angle(place.heading),
             .forward = forward,
             .velocity = forward * place.speed,
             .y = place.y};
}

}  // namespace

void Sim::apply(std::span<const SimCommand> commands) {
  for (const SimCommand& command : commands) {
    std::visit(
        [this](const auto& each) {
          if (const Refusal refusal = carry_out(each); refusal != Refusal::none) {
            state_.events.push_back(
                {.type = SimEventType::refused, .subject = each.id, .refusal = refusal});
          }
        },
        command);
  }
}

Refusal Sim::check(VehicleClass type, const Placement& place, EntityId except) const {
  for (const float number : {place.position.x, place.position.z, place.y, place.heading}) {
    if (!(std::abs(number) <= level_extent && std::abs(place.speed) <= fastest_placement)) {
      return Refusal::out_of_range;
    }
  }
  Vehicle ghost;
  put(ghost, place);
  const Box body = body_of(ghost, specs_[type]);
  if (world_.walls.touch(body, levels_at(place.y)) ||
      world_.walls.enclose(place.position, levels_at(place.y))) {
    return Refusal::inside_a_building;
  }
  return vehicle_touching(body, place.y, except) != nullptr ? Refusal::on_a_vehicle : Refusal::none;
}

Refusal Sim::carry_out(const SpawnVehicle& command) {
  const bool driven = command.driver != EntityId::none;
  if (command.id < state_.clock.next_id || (driven && command.driver <= command.id)) {
    return Refusal::id_in_use;
  }
  // Its ids are spent even if it is refused, so that nobody mistakes a later entity for it.
  state_.clock.next_id = static_cast<EntityId>(index_of(driven ? command.driver : command.id) + 1);
  if (const Refusal refusal = check(command.class_, command.place, {}); refusal != Refusal::none) {
    return refusal;
  }
  state_.vehicles.push_back({command.id, command.class_, command.driver});
  put(state_.vehicles.back(), command.place);
  if (driven) {
    state_.characters.push_back({command.driver, command.id});
  }
  state_.events.push_back({SimEventType::spawn, command.id, command.place.position});
  index_all();
  return Refusal::none;
}

Refusal Sim::carry_out(const Despawn& command) {
  const Vehicle* gone = vehicle(command.id);
  if (gone == nullptr) {
    return Refusal::no_such_entity;
  }
  state_.events.push_back({SimEventType::despawn, command.id, gone->position});
  std::erase_if(state_.characters,
                [&](const Character& each) { return each.vehicle == command.id; });
  std::erase_if(state_.vehicles, [&](const Vehicle& each) { return each.id == command.id; });
  index_all();
  return Refusal::none;
}

Refusal Sim::carry_out(const Place& command) {
  Vehicle* moved = vehicle_index_.find(state_.vehicles, command.id);
  if (moved == nullptr) {
    return Refusal::no_such_entity;
  }
  if (const Refusal refusal = check(moved->class_, command.place, moved->id);
      refusal != Refusal::none) {
    return refusal;
  }
  put(*moved, command.place);
  state_.events.push_back({SimEventType::placed, command.id, moved->position});
  index_places();
  return Refusal::none;
}

}  // namespace lockstep
