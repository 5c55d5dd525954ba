#pragma once

// The complete state of the simulation, as it is hashed and snapshotted.

#include <vector>

#include "core/sim/characters/character.h"
#include "core/sim/events.h"
#include "core/sim/vehicles/vehicle.h"
#include "core/world/level/level.h"

namespace lockstep {

/// Two bodies that touched recently. While the contact is kept, touching again counts as the same
/// collision.
struct Contact {
  EntityId first{};
  EntityId second{};  ///< none for a wall
  Tick touched = 0;
  LOCKSTEP_FIELDS(first, second, touched)
};

/// A light object that stands until a vehicle or a blast knocks it loose. A shot also knocks a
/// camera or a drone loose.
struct Prop {
  EntityId id{};
  PropKind kind{};
  Vec2 position;
  float y = 0.0F;
  float heading = 0.0F;  ///< rad
  Vec2 velocity;
  bool loose = false;
  LOCKSTEP_FIELDS(id, kind, position, y, heading, velocity, loose)

  [[nodiscard]] bool is_working_camera() const { return kind == PropKind::camera && !loose; }
  [[nodiscard]] bool is_flying() const { return kind == PropKind::drone && !loose; }
};

struct Grenade {
  EntityId id{};
  EntityId thrower{};
  Point3 place;
  Vec2 velocity;
  float climb = 0.0F;
  Tick bursts_at = 0;
  LOCKSTEP_FIELDS(id, thrower, place, velocity, climb, bursts_at)
};

/// A spike strip, unrolled part of the way from `from` to `to`.
struct SpikeStrip {
  EntityId id{};
  Vec2 from;
  Vec2 to;
  float y = 0.0F;
  float out = 0.0F;   ///< the fraction that is unrolled
  float rate = 0.0F;  ///< change of `out` per second; negative while it is reeled in
  LOCKSTEP_FIELDS(id, from, to, y, out, rate)

  [[nodiscard]] Vec2 end() const { return lerp(from, to, out); }
};

/// A vehicle's current stay in a garage.
struct GarageVisit {
  EntityId vehicle{};
  Tick inside_at = 0;  ///< the last tick at which it was inside
  Tick stood = 0;      ///< ticks spent at rest
  LOCKSTEP_FIELDS(vehicle, inside_at, stood)
};

struct SimClock {
  Tick tick = 0;
  EntityId next_id{1};
  LOCKSTEP_FIELDS(tick, next_id)
};

/// Each member is one section of the state. Lists of entities are sorted by id.
struct SimState {
  SimClock clock;
  std::vector<Vehicle> vehicles;
  std::vector<Character> characters;
  std::vector<Prop> pieces;
  std::vector<Grenade> grenades;
  std::vector<SpikeStrip> strips;
  std::vector<GarageVisit> visits;
  std::vector<Contact> contacts;
  std::vector<SimEvent> events;  ///< of the last step
  std::vector<Sound> sounds;     ///< of the last step
  LOCKSTEP_FIELDS(clock, vehicles, characters, pieces, grenades, strips, visits, contacts, events,
                  sounds)
};

}  // namespace lockstep
