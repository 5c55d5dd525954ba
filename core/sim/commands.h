#pragma once

// The closed set of things that can be asked of the simulation. They name physical effects, never
// motives. The simulation checks each and answers with an event.

#include <string_view>
#include <variant>
#include <vector>

#include "core/sim/characters/character.h"
#include "core/sim/vehicles/vehicle.h"
#include "core/world/level/level.h"

namespace lockstep {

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
};

struct SpawnCharacter {
  EntityId id{};
  Species species = Species::person;
  Placement place;
  EntityId vehicle{};  ///< whose first free seat it takes, instead of `place`
  Traits traits;
};

struct SpawnProp {
  EntityId id{};
  LevelProp prop;
};

/// Takes an entity away; a vehicle goes with whoever is in it.
struct Despawn {
  EntityId id{};
};

/// Moves a vehicle, or stands a character there: out of its seat, or from indoors.
struct Place {
  EntityId id{};
  Placement place;
};

/// Takes a character's body out of the world until it is placed again.
struct SetIndoors {
  EntityId id{};
};

/// Of a character or a vehicle, up to its maximum. It revives and repairs; 0 kills and wrecks.
struct SetHealth {
  EntityId id{};
  float health = float_max;
};

/// Changes the traits that are given.
struct SetTraits {
  EntityId id{};
  std::optional<float> max_health;
  std::optional<Tick> down_for;
  std::optional<bool> falls_on_any_hit;
  std::optional<bool> invincible;
};

/// Puts a weapon into a character's pockets, with at most a full stack of rounds.
struct Give {
  static constexpr std::uint16_t full_stack = 0xFFFF;

  EntityId id{};
  Item item = Item::pistol;
  std::uint16_t rounds = full_stack;
};

struct Detonate {
  EntityId id{};  ///< who answers for it, or none
  Point3 place;
  float radius = 0.0F;  ///< m
  float damage = 0.0F;
};

/// Fits a vehicle with a tune, or takes it out.
struct SetTune {
  EntityId id{};
  std::optional<VehicleTune> tune;
};

/// A nail strip that unrolls over that many seconds.
struct LayStrip {
  EntityId id{};
  Vec2 from;
  Vec2 to;
  float y = 0.0F;
  float seconds = 1.0F;
};

/// It is gone once it is in.
struct ReelStrip {
  EntityId id{};
  float seconds = 1.0F;
};

using SimCommand = std::variant<SpawnVehicle, SpawnCharacter, SpawnProp, Despawn, Place, SetIndoors,
                                SetHealth, SetTraits, Give, Detonate, SetTune, LayStrip, ReelStrip>;

/// One tick's commands. It hands out the ids of new entities, so a director knows them at once.
class CommandQueue {
 public:
  /// Starts a tick, in which the simulation's first unused id is `next_id`.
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

  /// Queues a character, a piece or a strip under a new id, which it returns.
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
