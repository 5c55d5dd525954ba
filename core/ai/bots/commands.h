#pragma once

// The commands and the scenario keys of the bots.

#include <string>
#include <string_view>
#include <vector>

#include "core/ai/bots/profile.h"
#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/ids.h"
#include "core/base/name.h"
#include "core/base/vec2.h"
#include "core/sim/combat/items.h"

namespace lockstep::bots {

inline constexpr std::size_t max_bots = 500;

/// The names of the bots that fill seats, by seat. Other bots without a name take them from the
/// end.
inline constexpr std::array<std::string_view, 12> bot_names{
    "Juno", "Pax", "Vega", "Orin", "Tess", "Milo", "Nyx", "Remy", "Sol", "Ida", "Kit", "Zed"};

/// Returns the name under which a bot is shown. It is also the name of the counter that labels it.
Name shown_name(std::string_view name);

struct SpawnBot {
  static constexpr std::string_view tag = "spawn_bot";
  BotRole role = BotRole::guard;
  Difficulty difficulty = Difficulty::normal;
  std::optional<Vec2> at;     ///< by default where its patrol begins, or a guards' spawn point
  float heading = 0.0F;       ///< degrees from north toward east
  float y = 0.0F;             ///< m
  std::vector<Vec2> patrol;   ///< a loop; without one it wanders
  Item weapon = Item::fists;  ///< a gun makes it a gunner
  std::uint8_t team = 0;      ///< bots of other teams are its targets, as players are
  BotOverrides tune;
  std::optional<Vec2> objective;
  bool rush = false;  ///< it goes to the objective whatever it sees
  bool scared = false;
  bool disabled = false;
  float back_off = 0.0F;  ///< s
  Name name{};
  std::string schedule;
  std::vector<ScheduleEntrySpec> hours;
  LOCKSTEP_FIELDS(role, difficulty, at, heading, y, patrol, weapon, team, tune, objective, rush,
                  scared, disabled, back_off, name, schedule, hours)

  void check(const std::string& path) const;
};

/// Changes those properties of a bot that are given.
struct SetBot {
  static constexpr std::string_view tag = "set_bot";
  std::optional<EntityId> id;  ///< by default all
  BotOverrides tune;
  std::optional<Vec2> objective;
  bool drop_objective = false;
  std::optional<bool> rush;
  std::optional<bool> scared;
  std::optional<bool> disabled;
  LOCKSTEP_FIELDS(id, tune, objective, drop_objective, rush, scared, disabled)

  void check(const std::string& path) const;
};

/// Makes a bot retreat from its target for a while.
struct BackOff {
  static constexpr std::string_view tag = "back_off";
  EntityId id{};
  std::optional<float> seconds;
  LOCKSTEP_FIELDS(id, seconds)
  LOCKSTEP_REQUIRED(id)

  void check(const std::string& path) const;
};

/// Freezes all bots, as in a countdown. 0 seconds releases them.
struct HoldBots {
  static constexpr std::string_view tag = "hold_bots";
  float seconds = 0.0F;
  LOCKSTEP_FIELDS(seconds)
  LOCKSTEP_REQUIRED(seconds)

  void check(const std::string& path) const;
};

/// Makes a noise that only bots hear.
struct PostNoise {
  static constexpr std::string_view tag = "noise";
  Vec2 at;
  float y = 0.0F;  ///< m
  float loudness = 1.0F;
  EntityId by{};  ///< its maker, who ignores it
  LOCKSTEP_FIELDS(at, y, loudness, by)
  LOCKSTEP_REQUIRED(at)

  void check(const std::string& path) const;
};

/// The key `seats`: bots fill the seats that players leave empty.
struct SeatsSetup {
  std::uint8_t players = 4;  ///< seats in the room
  std::uint8_t most_bots = 6;
  std::vector<SpawnBot> bots;  ///< who takes the seats, in turn; by default guards
  LOCKSTEP_FIELDS(players, most_bots, bots)

  void check(const std::string& path) const;
};

struct TagSetup {
  std::vector<Vec2> lanterns;
  std::uint8_t lives = 3;
  LOCKSTEP_FIELDS(lanterns, lives)
  LOCKSTEP_REQUIRED(lanterns)

  void check(const std::string& path) const;
};

struct Setup {
  std::vector<SpawnBot> bots;
  std::optional<SeatsSetup> seats;
  std::optional<TagSetup> tag;
  LOCKSTEP_FIELDS(bots, seats, tag)
};

}  // namespace lockstep::bots
