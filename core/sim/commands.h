#pragma once

// The closed set of things that can be asked of the simulation. They name physical effects, never
// motives. The simulation checks each and answers with an event.

#include <string_view>
#include <variant>
#include <vector>

#include "core/base/vec2.h"
#include "core/sim/vehicle_class.h"

namespace lockstep {

struct Placement {
  Vec2 position;
  float y = 0.0F;        ///< m
  float heading = 0.0F;  ///< rad
  float speed = 0.0F;    ///< m/s along the heading
  LOCKSTEP_FIELDS(position, y, heading, speed)
};

struct SpawnVehicle {
  static constexpr std::string_view tag = "spawn_vehicle";
  EntityId id{};
  VehicleClass class_ = VehicleClass::sedan;
  Placement place;
  EntityId driver{};  ///< a new character to seat at the wheel, or none
  LOCKSTEP_FIELDS(id, class_, place, driver)
};

/// Takes a vehicle away with whoever is in it.
struct Despawn {
  static constexpr std::string_view tag = "despawn";
  EntityId id{};
  LOCKSTEP_FIELDS(id)
};

struct Place {
  static constexpr std::string_view tag = "place";
  EntityId id{};
  Placement place;
  LOCKSTEP_FIELDS(id, place)
};

using SimCommand = std::variant<SpawnVehicle, Despawn, Place>;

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
  SpawnVehicle spawn(VehicleClass type, const Placement& place, bool driven) {
    SpawnVehicle command{static_cast<EntityId>(next_id_++), type, place};
    command.driver = driven ? static_cast<EntityId>(next_id_++) : EntityId::none;
    push(command);
    return command;
  }

  [[nodiscard]] const std::vector<SimCommand>& commands() const { return commands_; }

 private:
  std::vector<SimCommand> commands_;
  std::uint32_t next_id_ = 1;
};

}  // namespace lockstep
