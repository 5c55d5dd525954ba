#pragma once

// The commands that concern players. Scenarios write them by these names. Players count from 1.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/vec2.h"
#include "core/sim/combat/items.h"
#include "core/sim/vehicles/vehicle_class.h"

namespace lockstep {

/// A player enters, on foot or at the wheel of a new vehicle.
struct Join {
  static constexpr std::string_view tag = "join";
  std::uint8_t player = 1;
  VehicleClass vehicle = VehicleClass::sedan;
  std::optional<Vec2> at;  ///< by default a spawn point, or a free lane near the middle
  float heading = 0.0F;    ///< degrees from north toward east
  float y = 0.0F;          ///< m
  bool on_foot = false;
  std::vector<Item> weapons;
  LOCKSTEP_FIELDS(player, vehicle, at, heading, y, on_foot, weapons)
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
  static constexpr float least = 25.0F;
  static constexpr float most = 250.0F;
  std::uint8_t player = 1;
  float health = 100.0F;
  LOCKSTEP_FIELDS(player, health)
};

struct GiveWeapon {
  static constexpr std::string_view tag = "give";
  std::uint8_t player = 1;
  Item weapon = Item::pistol;
  std::optional<std::uint16_t> rounds;  ///< by default a full stack
  LOCKSTEP_FIELDS(player, weapon, rounds)
};

}  // namespace lockstep
