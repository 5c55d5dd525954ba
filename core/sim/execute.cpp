#include "core/sim/execute.h"

#include "core/base/trig.h"
#include "core/sim/characters/interaction.h"
#include "core/sim/combat/damage.h"
#include "core/sim/crowding.h"
#include "core/sim/despawn_batch.h"
#include "core/sim/vehicles/seats.h"

namespace lockstep {
namespace {

constexpr float max_tune_factor = 3.0F;
constexpr float max_strip_length = 100.0F;  // m
constexpr float max_blast_radius = 100.0F;  // m
constexpr float max_blast_damage = 1e6F;    // health

void place_vehicle(Vehicle& vehicle, const Placement& place) {
  const Vec2 forward = direction_of(place.heading);
  vehicle = {.id = vehicle.id,
             .class_ = vehicle.class_,
             .driver = vehicle.driver,
             .position = place.position,
             .heading = wrap_angle(place.heading),
             .forward = forward,
             .velocity = forward * place.speed,
             .y = place.y,
             .locked = vehicle.locked,
             .health = vehicle.health,
             .fire = vehicle.fire,
             .tune = vehicle.tune,
             .flat_tyres = vehicle.flat_tyres};
}

Refusal check_standing(const Sim& sim, Species species, const Placement& place) {
  return std::abs(place.heading) <= level_extent ? sim.check(species, {place.position, place.y})
                                                 : Refusal::out_of_range;
}

CharacterMotion motion_at(const Placement& place) {
  return {place.position, place.y, wrap_angle(place.heading)};
}

/// Consumes an id, and returns whether it was unused. Even a refused spawn consumes its id, so that
/// a later entity is never mistaken for it.
bool consume_id(Sim& sim, EntityId id) {
  EntityId& next_id = sim.state().clock.next_id;
  const bool fresh = id >= next_id;
  next_id = fresh ? static_cast<EntityId>(index_of(id) + 1) : next_id;
  return fresh;
}

Character& add_character(Sim& sim, EntityId id, Species species, const Traits& traits) {
  Character& body = sim.state().characters.emplace_back(
      Character{.id = id, .species = species, .traits = traits});
  body.health = sim.max_health_of(body);
  return body;
}

Refusal try_execute(Sim& sim, const SpawnVehicle& command) {
  const bool driven = command.driver != EntityId::none;
  // GCOVR_EXCL_START: refuses an id that is in use
  if (!consume_id(sim, command.id) || (driven && !consume_id(sim, command.driver))) {
    return Refusal::id_in_use;
  }
  // GCOVR_EXCL_STOP
  if (const Refusal why = sim.check(command.class_, command.place, {}); why != Refusal::none) {
    return why;
  }
  if (is_too_crowded(sim, command)) {
    return Refusal::out_of_range;
  }
  Vehicle& car = sim.state().vehicles.emplace_back(Vehicle{.id = command.id,
                                                           .class_ = command.class_,
                                                           .locked = command.locked,
                                                           .health = sim.tuning().damage.health});
  place_vehicle(car, command.place);
  sim.index_last_vehicle();
  if (driven) {
    take_seat(add_character(sim, command.driver, Species::person, {}), car, 0);
    sim.index_last_character();
  }
  sim.emit({SimEventType::spawn, command.id, command.place.position, command.driver});
  return Refusal::none;
}

Refusal try_execute(Sim& sim, const SpawnCharacter& command) {
  // GCOVR_EXCL_START: refuses an id that is in use
  if (!consume_id(sim, command.id)) {
    return Refusal::id_in_use;
  }
  // GCOVR_EXCL_STOP
  Vehicle* car = sim.vehicle(command.vehicle);
  if (command.vehicle == EntityId::none) {
    const Refusal why = check_standing(sim, command.species, command.place);
    if (why != Refusal::none) {
      return why;
    }
    if (is_too_crowded(sim, command)) {
      return Refusal::out_of_range;
    }
    add_character(sim, command.id, command.species, command.traits).foot = motion_at(command.place);
  } else if (car == nullptr) {
    return Refusal::no_such_entity;
  } else if (const std::optional<std::uint8_t> seat = free_seat(sim, *car, 0)) {
    take_seat(add_character(sim, command.id, command.species, command.traits), *car, *seat);
  } else {
    return Refusal::no_free_seat;
  }
  sim.index_last_character();
  sim.emit({SimEventType::spawn, command.id, sim.pose_of(command.id)->position});
  return Refusal::none;
}

Refusal try_execute(Sim& sim, const SpawnProp& command) {
  // GCOVR_EXCL_START: refuses an id that is in use
  if (!consume_id(sim, command.id)) {
    return Refusal::id_in_use;
  }
  // GCOVR_EXCL_STOP
  const LevelProp& prop = command.prop;
  sim.state().pieces.push_back(
      {command.id, prop.kind, prop.at, prop.y, from_degrees(prop.heading)});
  return Refusal::none;
}

Refusal try_execute(Sim& sim, const Place& command) {
  if (Vehicle* car = sim.vehicle(command.id)) {
    if (const Refusal why = sim.check(car->class_, command.place, car->id); why != Refusal::none) {
      return why;
    }
    place_vehicle(*car, command.place);
    sim.index_vehicles();
  } else if (Character* body = sim.character(command.id)) {
    if (const Refusal why = check_standing(sim, body->species, command.place);
        why != Refusal::none) {
      return why;
    }
    leave_seat(sim, *body);
    body->foot = motion_at(command.place);
    sim.index_on_foot();
  } else {
    return Refusal::no_such_entity;
  }
  sim.emit({SimEventType::placed, command.id, command.place.position});
  return Refusal::none;
}

Refusal try_execute(Sim& sim, const SetIndoors& command) {
  Character* body = sim.character(command.id);
  if (body == nullptr || !body->foot) {
    return Refusal::no_such_entity;
  }
  sim.emit({SimEventType::went_indoors, command.id, body->foot->position});
  body->foot.reset();
  sim.index_on_foot();
  return Refusal::none;
}

Refusal try_execute(Sim& sim, const SetHealth& command) {
  if (!(command.health >= 0.0F)) {
    return Refusal::out_of_range;
  }
  if (Vehicle* car = sim.vehicle(command.id)) {
    set_health(sim, *car, command.health);
  } else if (Character* body = sim.character(command.id)) {
    set_health(sim, *body, command.health);
  } else {
    return Refusal::no_such_entity;
  }
  return Refusal::none;
}

Refusal try_execute(Sim& sim, const SetTraits& command) {
  Character* body = sim.character(command.id);
  if (body == nullptr) {
    return Refusal::no_such_entity;
  }
  // GCOVR_EXCL_START: refuses a maximum that is not positive
  if (!(command.max_health.value_or(1.0F) > 0.0F)) {
    return Refusal::out_of_range;
  }
  // GCOVR_EXCL_STOP
  Traits& traits = body->traits;
  traits = {command.max_health ? command.max_health : traits.max_health,
            command.down_for ? command.down_for : traits.down_for,
            command.falls_on_any_hit.value_or(traits.falls_on_any_hit),
            command.invincible.value_or(traits.invincible)};
  body->health = min(body->health, sim.max_health_of(*body));
  return Refusal::none;
}

Refusal try_execute(Sim& sim, const Give& command) {
  Character* body = sim.character(command.id);
  if (body == nullptr) {
    return Refusal::no_such_entity;
  }
  return add_to_inventory(sim, *body, {command.item, command.rounds}) ? Refusal::none
                                                                      : Refusal::pockets_full;
}

Refusal try_execute(Sim& sim, const SetTune& command) {
  Vehicle* car = sim.vehicle(command.id);
  if (car == nullptr) {
    return Refusal::no_such_entity;
  }
  const VehicleTune tune = command.tune.value_or(VehicleTune{});
  // GCOVR_EXCL_START: refuses a tune out of range
  for (const float factor : {tune.force, tune.top_speed, tune.grip}) {
    if (!(factor >= 1.0F / max_tune_factor && factor <= max_tune_factor)) {
      return Refusal::out_of_range;
    }
  }
  // GCOVR_EXCL_STOP
  car->tune = command.tune;
  return Refusal::none;
}

Refusal try_execute(Sim& sim, const LayStrip& command) {
  // GCOVR_EXCL_START: refuses an id that is in use, or a strip out of range
  if (!consume_id(sim, command.id)) {
    return Refusal::id_in_use;
  }
  if (!(command.seconds >= tick_seconds && within(command.from, command.to, max_strip_length))) {
    return Refusal::out_of_range;
  }
  // GCOVR_EXCL_STOP
  sim.state().strips.push_back(
      {command.id, command.from, command.to, command.y, 0.0F, 1.0F / command.seconds});
  return Refusal::none;
}

Refusal try_execute(Sim& sim, const ReelStrip& command) {
  const auto strip = std::ranges::find(sim.state().strips, command.id, &SpikeStrip::id);
  if (strip == sim.state().strips.end()) {
    return Refusal::no_such_entity;
  }
  strip->rate = -1.0F / max(tick_seconds, command.seconds);
  return Refusal::none;
}

Refusal try_execute(Sim& sim, const FlyDrone& command) {
  Prop* drone = find_by_id(sim.state().pieces, command.id);
  // GCOVR_EXCL_START: refuses what is no drone, or a speed out of range
  if (drone == nullptr || !drone->is_flying()) {
    return Refusal::no_such_entity;
  }
  if (!(length(command.velocity) + std::abs(command.climb) <= 2.0F * max_imparted_speed)) {
    return Refusal::out_of_range;
  }
  // GCOVR_EXCL_STOP
  drone->velocity = command.velocity;
  drone->y += command.climb * tick_seconds;
  return Refusal::none;
}

Refusal try_execute(Sim& sim, const Detonate& command) {
  if (!(command.radius > 0.0F && command.radius <= max_blast_radius && command.damage >= 0.0F &&
        command.damage <= max_blast_damage) ||
      sim.check(Species::person, command.place) == Refusal::out_of_range) {
    return Refusal::out_of_range;
  }
  explode(sim, command);
  return Refusal::none;
}

}  // namespace

void execute(Sim& sim, std::span<const SimCommand> commands) {
  DespawnBatch despawns(sim);
  for (const SimCommand& command : commands) {
    std::visit(
        [&]<class Command>(const Command& each) {
          Refusal why = Refusal::none;
          if constexpr (std::same_as<Command, Despawn>) {
            why = despawns.add(each.id);
          } else {
            despawns.finish();
            why = try_execute(sim, each);
          }
          if (why != Refusal::none) {
            sim.emit({.type = SimEventType::refused, .subject = each.id, .refusal = why});
          }
        },
        command);
  }
  despawns.finish();
}

}  // namespace lockstep
