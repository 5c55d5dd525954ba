#pragma once

// The commands of the soldiers and the monsters, and the keys of their factions.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/ids.h"
#include "core/base/name.h"
#include "core/base/vec2.h"
#include "core/sim/combat/items.h"

namespace lockstep::alife {

/// A `mutant` has only its claws; each of the others has an ability.
LOCKSTEP_ENUM(Breed, mutant, boar, bloodsucker, snork, controller)

/// The optional states, which a fighter enters only if its spawn command lists them.
LOCKSTEP_ENUM(Habit, investigate, help_wounded, kill_wounded, eat_corpse)

/// Each is a level from 0 to 1, where 1 is the worst. `stamina` is the share that is spent.
struct Conditions {
  float bleeding = 0.0F;
  float radiation = 0.0F;
  float hunger = 0.0F;
  float stamina = 0.0F;
  float intoxication = 0.0F;
  LOCKSTEP_FIELDS(bleeding, radiation, hunger, stamina, intoxication)
};

inline constexpr std::size_t max_fighters = 1000;
inline constexpr std::size_t max_factions = 32;

struct FactionKeys {
  Name name;
  std::vector<Name> hostile;   ///< hostility is mutual
  Item prefers = Item::rifle;  ///< the main weapon of its soldiers
  LOCKSTEP_FIELDS(name, hostile, prefers)
  LOCKSTEP_REQUIRED(name)
};

struct SpawnSoldier {
  static constexpr std::string_view tag = "spawn_soldier";
  Vec2 at;
  float heading = 0.0F;  ///< degrees from north toward east
  float y = 0.0F;        ///< m
  Name faction = "soldiers";
  Name squad;
  Name state = "idle";
  std::vector<Vec2> route;  ///< its patrol
  std::vector<Habit> habits;
  std::optional<float> health;
  float morale = 0.0F;
  Conditions conditions;
  std::uint8_t rank = 1;
  std::optional<std::vector<ItemStack>> loadout;  ///< by default that of its rank and faction
  Name cover;  ///< a cover evaluator, instead of the recommended one
  Name name{};
  std::string schedule;
  std::vector<ScheduleEntrySpec> hours;
  LOCKSTEP_FIELDS(at, heading, y, faction, squad, state, route, habits, health, morale, conditions,
                  rank, loadout, cover, name, schedule, hours)
  LOCKSTEP_REQUIRED(at)
};

struct SpawnMonster {
  static constexpr std::string_view tag = "spawn_monster";
  Vec2 at;
  float heading = 0.0F;  ///< degrees from north toward east
  float y = 0.0F;        ///< m
  Name faction = "monsters";
  Name squad;  ///< its pack
  Name state = "idle";
  std::vector<Vec2> route;
  std::vector<Habit> habits;
  std::optional<float> health;
  float morale = 0.0F;
  Conditions conditions;
  Breed species = Breed::mutant;
  Name name{};
  std::string schedule;
  std::vector<ScheduleEntrySpec> hours;
  LOCKSTEP_FIELDS(at, heading, y, faction, squad, state, route, habits, health, morale, conditions,
                  species, name, schedule, hours)
  LOCKSTEP_REQUIRED(at)
};

/// Puts a fighter in a state. It takes effect when the fighter next thinks.
struct ForceState {
  static constexpr std::string_view tag = "force_state";
  EntityId id{};
  Name state;
  LOCKSTEP_FIELDS(id, state)
  LOCKSTEP_REQUIRED(id, state)
};

}  // namespace lockstep::alife
