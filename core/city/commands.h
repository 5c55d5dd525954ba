#pragma once

// The commands that belong to no director. Scenarios write them by their tags.

#include <string_view>
#include <vector>

#include "core/ai/toolkit/director.h"
#include "core/base/name.h"

namespace lockstep {

/// Spawns a character with no brain, as on a shooting range.
struct SpawnDummy {
  static constexpr std::string_view tag = "spawn_dummy";
  Vec2 at;
  float heading = 0.0F;  ///< degrees from north toward east
  float y = 0.0F;        ///< m
  std::vector<Item> weapons;
  EntityId in{};  ///< a vehicle whose first free seat it takes, instead of standing `at` a place
  Name name{};
  LOCKSTEP_FIELDS(at, heading, y, weapons, in, name)

  [[nodiscard]] std::string_view error_key(const Name& /*refusal*/) const {
    return in != EntityId::none ? "in" : "at";
  }
};

struct ChangeHealth {
  static constexpr std::string_view tag = "set_health";
  EntityId id{};
  float health = 0.0F;
  LOCKSTEP_FIELDS(id, health)
  LOCKSTEP_REQUIRED(id, health)
};

struct TriggerBlast {
  static constexpr std::string_view tag = "blast";
  Vec2 at;
  float y = 0.0F;       ///< m
  float radius = 6.0F;  ///< m
  float damage = 80.0F;
  LOCKSTEP_FIELDS(at, y, radius, damage)
  LOCKSTEP_REQUIRED(at)
};

/// Removes everything but the players and their vehicles, and spawns the scenario again a tick
/// later.
struct ResetLevel {
  static constexpr std::string_view tag = "reset";
  bool players = true;  ///< whether the players go back to their starts
  LOCKSTEP_FIELDS(players)
};

struct Remove {
  static constexpr std::string_view tag = "remove";
  EntityId id{};
  LOCKSTEP_FIELDS(id)
  LOCKSTEP_REQUIRED(id)
};

using OwnCommands = TypeList<SpawnDummy, ChangeHealth, TriggerBlast, ResetLevel, Remove, SetClock>;

}  // namespace lockstep
