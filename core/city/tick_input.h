#pragma once

// What reaches the city from outside in one tick. Recordings store it, and scenarios write the
// commands by these names.

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/ai/alife/orders.h"
#include "core/ai/bots/orders.h"
#include "core/ai/chasers/orders.h"
#include "core/ai/crowd/orders.h"
#include "core/ai/police/orders.h"
#include "core/ai/roles/orders.h"
#include "core/ai/roster/orders.h"
#include "core/ai/stealth/orders.h"
#include "core/ai/toolkit/schedule/game_clock.h"
#include "core/ai/traffic/signal_box.h"
#include "core/sim/input.h"
#include "core/sim/vehicles/vehicle_class.h"

namespace lockstep {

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
  bool locked = false;
  LOCKSTEP_FIELDS(class_, at, heading, y, speed, driver, toward, locked)
  LOCKSTEP_REQUIRED(at)
};

/// A character with no brain, as on a shooting range.
struct SpawnDummy {
  static constexpr std::string_view tag = "spawn_dummy";
  Vec2 at;
  float heading = 0.0F;  ///< degrees from north toward east
  float y = 0.0F;        ///< m
  std::vector<Item> weapons;
  EntityId in{};  ///< a vehicle whose first free seat it takes, instead of standing `at` a place
  LOCKSTEP_FIELDS(at, heading, y, weapons, in)
};

struct ChangeHealth {
  static constexpr std::string_view tag = "set_health";
  EntityId id{};
  float health = 0.0F;
  LOCKSTEP_FIELDS(id, health)
  LOCKSTEP_REQUIRED(id, health)
};

struct SetOffBlast {
  static constexpr std::string_view tag = "blast";
  Vec2 at;
  float y = 0.0F;       ///< m
  float radius = 6.0F;  ///< m
  float damage = 80.0F;
  LOCKSTEP_FIELDS(at, y, radius, damage)
  LOCKSTEP_REQUIRED(at)
};

/// Takes away all but the players, puts them back at their starts, and sets the scenario up anew.
struct ResetLevel {
  static constexpr std::string_view tag = "reset";
  bool players = true;  ///< whether they go back too
  LOCKSTEP_FIELDS(players)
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

using CityCommand =
    std::variant<Join, Leave, Teleport, Spawn, Remove, SetTraffic, SwitchSignal, SpawnDummy,
                 ChangeHealth, SetOffBlast, ResetLevel, MakeInvincible, SetMaxHealth, GiveWeapon,
                 SpawnChaser, TuneChasers, ClearChasers, SetCrowd, SpawnPedestrian, SpawnStray,
                 SpawnActor, SetClock, SetWanted, SpawnSentry, SpawnGuards, SpawnBot, SetBot,
                 BackOff, HoldBots, PostNoise, SpawnSoldier, SpawnMonster, ForceState>;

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
