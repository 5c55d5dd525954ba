#include "core/ai/roles/commands.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/tick.h"
#include "core/world/level/level.h"

// GCOVR_EXCL_START: refuses an invalid actor
namespace lockstep::roles {
namespace {

/// Rejects a key of another role, which would otherwise be ignored silently.
void check_keys_fit_role(const SpawnActor& command, bool drives, const std::string& path) {
  const SpawnActor blank;
  const auto only = [&](bool fits, bool is_given, const char* key, const char* owner) {
    if (is_given && !fits) {
      throw FieldError(path + "." + key, std::string("only ") + owner + " has '" + key + "'");
    }
  };
  const bool races = command.role == ActorRole::racer;
  only(drives, command.vehicle != blank.vehicle, "vehicle", "a driver or a racer");
  only(drives, command.speed_share.has_value(), "speed_share", "a driver or a racer");
  only(command.role == ActorRole::driver, command.loop, "loop", "a driver");
  only(races, command.laps != blank.laps, "laps", "a racer");
  only(races, command.start != blank.start, "start", "a racer");
  only(command.role == ActorRole::target, command.refuge.has_value(), "refuge", "a target");
}

template <class Command>
void check_mission(const Command& command, const std::string& path) {
  check_range(command.seconds.value_or(0.0F), 0.0, max_seconds, path + ".seconds");
  check_range(command.lose_beyond.value_or(1.0F), 1.0, level_extent, path + ".lose_beyond");
}

}  // namespace

void Escort::check(const std::string& path) const {
  check_mission(*this, path);
  check_place(to.value_or(Vec2{}), path + ".to");
}

void Chase::check(const std::string& path) const { check_mission(*this, path); }

void SpawnActor::check(const std::string& path) const {
  const bool scheduled = !check_routine(route, schedule, hours, path).empty();
  check_place(refuge.value_or(Vec2{}), path + ".refuge");
  check_range(speed_share.value_or(1.0F), 0.05F, 1.0, path + ".speed_share");
  check_range(laps, 1.0, 10'000.0, path + ".laps");
  check_range(start, 0.0, max_seconds, path + ".start");
  const bool drives = role == ActorRole::driver || role == ActorRole::racer;
  check_keys_fit_role(*this, drives, path);
  const bool has_leader = follows != EntityId::none;
  if (has_leader && role != ActorRole::driver) {
    throw FieldError(path + ".follows", "only a driver follows");
  }
  const bool has_only_hours = role == ActorRole::driver && scheduled && route.empty();
  if (drives && route.empty() != has_leader && !has_only_hours) {
    throw FieldError(path, role == ActorRole::racer ? "a racer needs its gates as 'route'"
                                                    : "a driver needs either 'route' or 'follows'");
  }
}

}  // namespace lockstep::roles
// GCOVR_EXCL_STOP
