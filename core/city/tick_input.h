#pragma once

// What reaches the city from outside in one tick. Recordings store it, and scenarios write the
// commands by these names.

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/ai/traffic/signal_box.h"
#include "core/sim/input.h"
#include "core/sim/vehicle_class.h"

namespace lockstep {

/// A player enters, at the wheel of a new vehicle. Players count from 1.
struct Join {
  static constexpr std::string_view tag = "join";
  std::uint8_t player = 1;
  VehicleClass vehicle = VehicleClass::sedan;
  std::optional<Vec2> at;  ///< by default a free lane near the middle of the level
  float heading = 0.0F;    ///< degrees from north toward east
  float y = 0.0F;          ///< m
  LOCKSTEP_FIELDS(player, vehicle, at, heading, y)
};

struct Leave {
  static constexpr std::string_view tag = "leave";
  std::uint8_t player = 1;
  LOCKSTEP_FIELDS(player)
};

struct Teleport {
  static constexpr std::string_view tag = "teleport";
  std::uint8_t player = 1;
  Vec2 at;
  float heading = 0.0F;  ///< degrees from north toward east
  float y = 0.0F;        ///< m
  LOCKSTEP_FIELDS(player, at, heading, y)
  LOCKSTEP_REQUIRED(at)
};

LOCKSTEP_ENUM(DrivenBy, nobody, traffic)

/// A vehicle that is parked, or that a traffic driver takes along the nearest lane.
struct Spawn {
  static constexpr std::string_view tag = "spawn";
  VehicleClass class_ = VehicleClass::sedan;
  Vec2 at;
  float heading = 0.0F;  ///< degrees from north toward east
  float y = 0.0F;        ///< m
  float speed = 0.0F;    ///< m/s
  DrivenBy driver = DrivenBy::nobody;
  std::optional<Vec2> toward;  ///< a place on the way out that it takes at the next junction
  LOCKSTEP_FIELDS(class_, at, heading, y, speed, driver, toward)
  LOCKSTEP_REQUIRED(at)
};

struct Remove {
  static constexpr std::string_view tag = "remove";
  EntityId id{};
  LOCKSTEP_FIELDS(id)
  LOCKSTEP_REQUIRED(id)
};

struct SetTraffic {
  static constexpr std::string_view tag = "set_traffic";
  std::uint32_t cars = 0;
  LOCKSTEP_FIELDS(cars)
  LOCKSTEP_REQUIRED(cars)
};

/// Switches the signalled junction nearest a place by hand.
struct SwitchSignal {
  static constexpr std::string_view tag = "switch_signal";
  Vec2 near;
  SignalSetting to = SignalSetting::auto_;
  std::optional<float> seconds;  ///< by default until it is switched again
  LOCKSTEP_FIELDS(near, to, seconds)
  LOCKSTEP_REQUIRED(to)
};

using CityCommand = std::variant<Join, Leave, Teleport, Spawn, Remove, SetTraffic, SwitchSignal>;

struct PlayerInput {
  std::uint8_t player = 1;
  Input input;
  LOCKSTEP_FIELDS(player, input)
};

struct TickInput {
  std::vector<CityCommand> commands;  ///< carried out first
  std::vector<PlayerInput> inputs;    ///< only those that changed: an input holds until the next
  LOCKSTEP_FIELDS(commands, inputs)

  [[nodiscard]] bool empty() const { return commands.empty() && inputs.empty(); }
};

}  // namespace lockstep
