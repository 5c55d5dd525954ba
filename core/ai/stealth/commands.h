#pragma once

// The commands and the scenario keys of the sentries.

#include <string>
#include <string_view>
#include <vector>

#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/name.h"
#include "core/sim/combat/items.h"

namespace lockstep::stealth {

LOCKSTEP_ENUM(SentryRole, guard, civilian)

inline constexpr std::size_t max_sentries = 200;

struct SpawnSentry {
  static constexpr std::string_view tag = "spawn_sentry";
  SentryRole role = SentryRole::guard;
  Vec2 at;
  float heading = 0.0F;        ///< degrees from north toward east
  float y = 0.0F;              ///< m
  Item weapon = Item::pistol;  ///< guard only
  std::vector<Vec2> route;     ///< its patrol
  std::string schedule;
  std::vector<ScheduleEntrySpec> hours;
  Name name{};
  LOCKSTEP_FIELDS(role, at, heading, y, weapon, route, schedule, hours, name)
  LOCKSTEP_REQUIRED(at)

  void check(const std::string& path) const;
};

/// Spawns a group of guards from the nearby guard spawn points, to stand around a place.
struct SpawnGuards {
  static constexpr std::string_view tag = "spawn_guards";
  Vec2 at;
  float y = 0.0F;  ///< m
  std::uint8_t count = 3;
  Item weapon = Item::pistol;
  Name name{};
  LOCKSTEP_FIELDS(at, y, count, weapon, name)
  LOCKSTEP_REQUIRED(at)

  void check(const std::string& path) const;
};

struct Setup {
  std::vector<SpawnSentry> sentries;
  LOCKSTEP_FIELDS(sentries)
};

}  // namespace lockstep::stealth
