#pragma once

// The commands and the scenario keys of the crowd.

#include <optional>
#include <string_view>

#include "core/ai/crowd/pedestrian.h"
#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/name.h"
#include "core/base/text.h"

namespace lockstep::crowd {

inline constexpr std::uint32_t max_people = 10'000;

struct CrowdSetup {
  std::uint32_t people = 0;
  bool everywhere = false;  ///< over the whole level, instead of around players and viewers
  bool dogs = true;
  LOCKSTEP_FIELDS(people, everywhere, dogs)
};

struct SetCrowd {
  static constexpr std::string_view tag = "set_crowd";
  std::uint32_t people = 0;
  LOCKSTEP_FIELDS(people)
  LOCKSTEP_REQUIRED(people)

  void check(const std::string& path) const {
    check_range(people, 0.0, max_people, path + ".people");
  }
};

/// Spawns a pedestrian on the pavement nearest a place, or at the nearest free door or spot.
struct SpawnPedestrian {
  static constexpr std::string_view tag = "spawn_pedestrian";
  PedestrianRole role = PedestrianRole::civilian;
  Vec2 at;
  float y = 0.0F;  ///< m
  Name name{};
  std::string schedule;
  std::vector<ScheduleEntrySpec> hours;
  LOCKSTEP_FIELDS(role, at, y, name, schedule, hours)
  LOCKSTEP_REQUIRED(at)

  void check(const std::string& path) const { check_routine({}, schedule, hours, path); }
};

struct SpawnStray {
  static constexpr std::string_view tag = "spawn_stray";
  Vec2 at;
  float y = 0.0F;  ///< m
  Name name{};
  std::string schedule;
  std::vector<ScheduleEntrySpec> hours;
  LOCKSTEP_FIELDS(at, y, name, schedule, hours)
  LOCKSTEP_REQUIRED(at)

  void check(const std::string& path) const { check_routine({}, schedule, hours, path); }
};

struct Setup {
  CrowdSetup crowd;
  std::vector<SpawnPedestrian> pedestrians;
  std::vector<SpawnStray> strays;
  LOCKSTEP_FIELDS(crowd, pedestrians, strays)
};

}  // namespace lockstep::crowd
