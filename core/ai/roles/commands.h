#pragma once

// The commands and the scenario key of the actors.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/ids.h"
#include "core/base/name.h"
#include "core/sim/vehicles/vehicle_class.h"

namespace lockstep::roles {

LOCKSTEP_ENUM(ActorRole, driver, racer, target, vip)

/// Spawns an actor: a mission NPC with a role.
struct SpawnActor {
  static constexpr std::string_view tag = "spawn_actor";
  ActorRole role = ActorRole::target;
  Vec2 at;
  float heading = 0.0F;     ///< degrees from north toward east
  float y = 0.0F;           ///< m
  std::vector<Vec2> route;  ///< a driver's places, a racer's gates, or a patrol on foot

  // For a driver or a racer.
  VehicleClass vehicle = VehicleClass::sedan;
  std::optional<float> speed_share;  ///< of its top speed
  bool loop = false;                 ///< driver only
  EntityId follows{};                ///< driver only, instead of a route
  std::uint16_t laps = 1;            ///< racer only
  float start = 0.0F;                ///< s that a racer waits before it starts

  std::optional<Vec2> refuge;  ///< target only; by default where it starts
  std::string schedule;
  std::vector<ScheduleEntrySpec> hours;
  Name name{};
  LOCKSTEP_FIELDS(role, at, heading, y, route, vehicle, speed_share, loop, follows, laps, start,
                  refuge, schedule, hours, name)
  LOCKSTEP_REQUIRED(role, at)

  void check(const std::string& path) const;
};

/// Sets an actor to stay with another entity.
struct Escort {
  static constexpr std::string_view tag = "escort";
  EntityId id{};  ///< the actor, or its car
  EntityId target{};
  std::optional<float> seconds;      ///< how long it lasts; with `to`, the time allowed
  std::optional<float> lose_beyond;  ///< m from the target at which it fails
  std::optional<Vec2> to;            ///< where the target is to arrive
  LOCKSTEP_FIELDS(id, target, seconds, lose_beyond, to)
  LOCKSTEP_REQUIRED(id, target)

  void check(const std::string& path) const;
};

/// Sets an actor to catch another entity.
struct Chase {
  static constexpr std::string_view tag = "chase";
  EntityId id{};  ///< the actor, or its car
  EntityId target{};
  std::optional<float> seconds;      ///< the time allowed
  std::optional<float> lose_beyond;  ///< m from the target at which it fails
  LOCKSTEP_FIELDS(id, target, seconds, lose_beyond)
  LOCKSTEP_REQUIRED(id, target)

  void check(const std::string& path) const;
};

struct Setup {
  std::vector<SpawnActor> actors;
  LOCKSTEP_FIELDS(actors)
};

}  // namespace lockstep::roles
