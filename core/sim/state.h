#pragma once

#include <vector>

#include "core/base/tick.h"
#include "core/sim/vehicle.h"

namespace lockstep {

/// Whoever can give an input, a player or an NPC alike. So far each sits at a wheel.
struct Character {
  EntityId id{};
  EntityId vehicle{};
  LOCKSTEP_FIELDS(id, vehicle)
};

/// Two bodies that touched lately. While it is remembered, touching again is the same collision.
struct Contact {
  EntityId first{};
  EntityId second{};  ///< none for a wall
  Tick touched = 0;
  LOCKSTEP_FIELDS(first, second, touched)
};

LOCKSTEP_ENUM(SimEventType, spawn, despawn, placed, collision, refused)
LOCKSTEP_ENUM(Refusal, none, no_such_entity, id_in_use, out_of_range, inside_a_building,
              on_a_vehicle)

struct SimEvent {
  SimEventType type = SimEventType::spawn;
  EntityId subject{};
  Vec2 position;
  EntityId other{};    ///< of a collision; none for a wall
  float speed = 0.0F;  ///< m/s at which they closed
  Refusal refusal = Refusal::none;
  LOCKSTEP_FIELDS(type, subject, position, other, speed, refusal)
};

struct Clock {
  Tick tick = 0;
  EntityId next_id{1};
  LOCKSTEP_FIELDS(tick, next_id)
};

/// Each member is a section of the state. Lists of entities are in the order of their ids.
struct SimState {
  Clock clock;
  std::vector<Vehicle> vehicles;
  std::vector<Character> characters;
  std::vector<Contact> contacts;
  std::vector<SimEvent> events;  ///< of the last step
  LOCKSTEP_FIELDS(clock, vehicles, characters, contacts, events)
};

}  // namespace lockstep
