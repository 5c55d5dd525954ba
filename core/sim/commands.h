#pragma once

// The closed set of commands that the simulation accepts. They name physical effects, never
// motives. The simulation validates each and reports the outcome as an event.

#include <string_view>
#include <variant>
#include <vector>

#include "core/sim/characters/character.h"
#include "core/sim/vehicles/vehicle.h"
#include "core/world/level/level.h"

namespace lockstep {

/// Where and how an entity is spawned or placed.
struct Placement {
  Vec2 position;
  float y = 0.0F;        ///< m
  float heading = 0.0F;  ///< rad
  float speed = 0.0F;    ///< m/s along the heading
  LOCKSTEP_FIELDS(position, y, heading, speed)

  [[nodiscard]] Point3 feet() const { return {position, y}; }
};

struct SpawnVehicle {
  EntityId id{};
  VehicleClass class_ = VehicleClass::sedan;
  Placement place;
  EntityId driver{};  ///< a new character to seat at the wheel, or none
  bool locked = false;
  LOCKSTEP_FIELDS(id, class_, place, driver, locked)
};

struct SpawnCharacter {
  EntityId id{};
  Species species = Species::person;
  Placement place;
  EntityId vehicle{};  ///< if set, it takes the first free seat there instead of `place`
  Traits traits;
  LOCKSTEP_FIELDS(id, species, place, vehicle, traits)
};

struct SpawnProp {
  EntityId id{};
  LevelProp prop;
  LOCKSTEP_FIELDS(id, prop)
};

/// Removes an entity. A vehicle's occupants are removed with it.
struct Despawn {
  EntityId id{};
  LOCKSTEP_FIELDS(id)
};

/// Teleports a vehicle or a character. A character leaves its seat or comes outdoors.
struct Place {
  EntityId id{};
  Placement place;
  LOCKSTEP_FIELDS(id, place)
};

/// Takes a character's body out of the world until it is placed again.
struct SetIndoors {
  EntityId id{};
  LOCKSTEP_FIELDS(id)
};

/// Sets the health of a character or a vehicle, capped at its maximum. It can revive and repair; 0
/// kills or wrecks.
struct SetHealth {
  EntityId id{};
  float health = float_max;
  LOCKSTEP_FIELDS(id, health)
};

/// Changes the traits that are given, and keeps the others.
struct SetTraits {
  EntityId id{};
  std::optional<float> max_health;
  std::optional<Tick> down_for;
  std::optional<bool> falls_on_any_hit;
  std::optional<bool> invincible;
  LOCKSTEP_FIELDS(id, max_health, down_for, falls_on_any_hit, invincible)
};

/// Adds a weapon to a character's inventory, with at most a full stack of rounds.
struct Give {
  static constexpr std::uint16_t full_stack = 0xFFFF;

  EntityId id{};
  Item item = Item::pistol;
  std::uint16_t rounds = full_stack;
  LOCKSTEP_FIELDS(id, item, rounds)
};

/// Sets off an explosion.
struct Detonate {
  EntityId id{};  ///< the instigator, or none
  Point3 place;
  float radius = 0.0F;  ///< m
  float damage = 0.0F;
  LOCKSTEP_FIELDS(id, place, radius, damage)
};

/// Applies a performance tune to a vehicle, or removes it.
struct SetTune {
  EntityId id{};
  std::optional<VehicleTune> tune;
  LOCKSTEP_FIELDS(id, tune)
};

/// Lays a spike strip, which unrolls over `seconds`.
struct LayStrip {
  EntityId id{};
  Vec2 from;
  Vec2 to;
  float y = 0.0F;
  float seconds = 1.0F;
  LOCKSTEP_FIELDS(id, from, to, y, seconds)
};

/// Reels a spike strip in over `seconds`, and then removes it.
struct ReelStrip {
  EntityId id{};
  float seconds = 1.0F;
  LOCKSTEP_FIELDS(id, seconds)
};

/// Sets a drone's velocity, and moves it up or down for this tick.
struct FlyDrone {
  EntityId id{};
  Vec2 velocity;       ///< m/s
  float climb = 0.0F;  ///< m/s
  LOCKSTEP_FIELDS(id, velocity, climb)
};

using SimCommand =
    std::variant<SpawnVehicle, SpawnCharacter, SpawnProp, Despawn, Place, SetIndoors, SetHealth,
                 SetTraits, Give, Detonate, SetTune, LayStrip, ReelStrip, FlyDrone>;

/// Collects one tick's commands. It allocates the ids of new entities, so that a director knows
/// them at once.
class CommandQueue {
 public:
  /// Starts a tick. `next_id` is the simulation's first unused id.
  void begin(EntityId next_id) {
    commands_.clear();
    next_id_ = index_of(next_id);
  }

  void push(const SimCommand& command) { commands_.push_back(command); }

  /// Queues a vehicle, with a new character at its wheel if `driven`, and returns the command.
  SpawnVehicle spawn(VehicleClass type, const Placement& place, bool driven, bool locked = false) {
    SpawnVehicle command{take_id(), type, place};
    command.driver = driven ? take_id() : EntityId::none;
    command.locked = locked;
    push(command);
    return command;
  }

  /// Queues a character, a prop or a spike strip under a new id, and returns the id.
  template <class Command>
  EntityId spawn(Command command) {
    command.id = take_id();
    push(command);
    return command.id;
  }

  [[nodiscard]] const std::vector<SimCommand>& commands() const { return commands_; }

 private:
  EntityId take_id() { return static_cast<EntityId>(next_id_++); }

  std::vector<SimCommand> commands_;
  std::uint32_t next_id_ = 1;
};

}  // namespace lockstep
