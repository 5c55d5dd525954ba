#pragma once

// The commands and the scenario keys of the players. Player numbers count from 1.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/name.h"
#include "core/base/vec2.h"
#include "core/sim/combat/items.h"
#include "core/sim/input.h"
#include "core/sim/vehicles/vehicle_class.h"

namespace lockstep::roster {

/// Adds a player, on foot or driving a new vehicle.
struct Join {
  static constexpr std::string_view tag = "join";
  std::uint8_t player = 1;
  VehicleClass vehicle = VehicleClass::sedan;
  std::optional<Vec2> at;  ///< by default a spawn point, or a free lane near the middle
  float heading = 0.0F;    ///< degrees from north toward east
  float y = 0.0F;          ///< m
  bool on_foot = false;
  std::vector<Item> weapons;
  Name name{};
  LOCKSTEP_FIELDS(player, vehicle, at, heading, y, on_foot, weapons, name)
};

struct Leave {
  static constexpr std::string_view tag = "leave";
  std::uint8_t player = 1;
  LOCKSTEP_FIELDS(player)
};

/// Moves a player, with the vehicle that it drives, to a place or halfway along a road.
struct Teleport {
  static constexpr std::string_view tag = "teleport";
  std::uint8_t player = 1;
  std::optional<Vec2> at;
  float heading = 0.0F;  ///< degrees from north toward east
  float y = 0.0F;        ///< m
  std::string road;
  LOCKSTEP_FIELDS(player, at, heading, y, road)

  void check(const std::string& path) const;
};

struct MakeInvincible {
  static constexpr std::string_view tag = "invincible";
  std::uint8_t player = 1;
  bool on = true;
  LOCKSTEP_FIELDS(player, on)
};

/// Sets a player's maximum health, and fills it.
struct SetMaxHealth {
  static constexpr std::string_view tag = "max_health";
  static constexpr float min_health = 25.0F;
  static constexpr float max_health = 250.0F;
  std::uint8_t player = 1;
  float health = 100.0F;
  LOCKSTEP_FIELDS(player, health)

  void check(const std::string& path) const;
};

struct GiveWeapon {
  static constexpr std::string_view tag = "give";
  std::uint8_t player = 1;
  Item weapon = Item::pistol;
  std::optional<std::uint16_t> rounds;  ///< by default a full stack
  LOCKSTEP_FIELDS(player, weapon, rounds)
};

/// One step of a player's script, which lasts until the next. It either holds the controls as given
/// or follows a route, braking for vehicles in front.
struct ScriptStep {
  float at = 0.0F;        ///< s
  float throttle = 0.0F;  ///< -1 to 1
  float steer = 0.0F;     ///< -1 to 1; positive is to the right
  bool handbrake = false;
  bool boost = false;
  std::vector<Vec2> route;
  float speed = 10.0F;  ///< m/s, on the route
  bool loop = false;    ///< whether the route begins again, instead of ending in a stop
  bool run = false;
  bool jump = false;
  Action action = Action::none;
  std::optional<Item> weapon;  ///< by default the first in its inventory
  std::optional<float> aim;    ///< degrees from north toward east
  EntityId aim_at{};
  bool fire = false;
  LOCKSTEP_FIELDS(at, throttle, steer, handbrake, boost, route, speed, loop, run, jump, action,
                  weapon, aim, aim_at, fire)
};

/// A player that the scenario starts with.
struct PlayerSetup {
  VehicleClass vehicle = VehicleClass::sedan;
  std::optional<Vec2> at;  ///< by default a free lane near the middle of the level
  float heading = 0.0F;    ///< degrees from north toward east
  float y = 0.0F;          ///< m
  std::vector<ScriptStep> script;
  bool on_foot = false;
  std::vector<Item> weapons;
  bool invincible = false;
  Name name{};
  LOCKSTEP_FIELDS(vehicle, at, heading, y, script, on_foot, weapons, invincible, name)
};

struct Setup {
  std::vector<PlayerSetup> players;  ///< numbered from 1
  LOCKSTEP_FIELDS(players)
};

}  // namespace lockstep::roster
