#pragma once

// The commands and the scenario keys of the chasers.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/ai/chasers/gangs.h"
#include "core/ai/chasers/profile.h"
#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/name.h"
#include "core/base/vec2.h"

namespace lockstep::chasers {

struct SpawnChaser {
  static constexpr std::string_view tag = "spawn_chaser";
  std::optional<ChaserPreset> profile;  ///< by default its gang's, or else `pursuit`
  std::optional<Vec2> at;               ///< by default behind its player
  float heading = 0.0F;                 ///< degrees from north toward east
  float y = 0.0F;                       ///< m
  std::uint8_t player = 1;              ///< its target; 0 for whichever it sees
  std::optional<VehicleClass> vehicle;  ///< the car that it and its crew come in
  std::optional<Item> weapon;
  std::optional<std::uint16_t> rounds;  ///< by default a full stack
  ChaserOverrides tune;

  // What it does while it is idle, if it comes on foot.
  std::vector<Vec2> route;  ///< a patrol
  std::string schedule;
  std::vector<ScheduleEntrySpec> hours;
  Name name{};
  Name gang{};
  LOCKSTEP_FIELDS(profile, at, heading, y, player, vehicle, weapon, rounds, tune, route, schedule,
                  hours, name, gang)

  void check(const std::string& path) const;
  [[nodiscard]] std::string_view error_key(const Name& refusal) const;
};

/// Changes the profiles of existing chasers.
struct TuneChasers {
  static constexpr std::string_view tag = "tune_chasers";
  std::optional<ChaserPreset> profile;  ///< by default all
  ChaserOverrides tune;
  Name gang{};  ///< only its members
  LOCKSTEP_FIELDS(profile, tune, gang)
};

/// Despawns chasers, and the cars that they drive.
struct ClearChasers {
  static constexpr std::string_view tag = "clear_chasers";
  std::optional<ChaserPreset> profile;  ///< by default all
  Name gang{};                          ///< only its members
  LOCKSTEP_FIELDS(profile, gang)
};

struct Setup {
  std::vector<SpawnChaser> chasers;
  std::vector<Gang> gangs;
  LOCKSTEP_FIELDS(chasers, gangs)
};

}  // namespace lockstep::chasers
