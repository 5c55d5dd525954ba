#include "core/ai/roles/orders.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/tick.h"
#include "core/world/level/level.h"

namespace lockstep {
namespace {

/// A key of another role would be ignored.
void check_keys_fit_role(const SpawnActor& order, bool drives, const std::string& path) {
  const SpawnActor blank;
  const auto only = [&](bool fits, bool is_given, const char* key, const char* owner) {
    if (is_given && !fits) {
      throw FieldError(path + "." + key, std::string("only ") + owner + " has '" + key + "'");
    }
  };
  const bool races = order.role == ActorRole::racer;
  only(drives, order.vehicle != blank.vehicle, "vehicle", "a driver or a racer");
  only(drives, order.speed_share.has_value(), "speed_share", "a driver or a racer");
  only(order.role == ActorRole::driver, order.loop, "loop", "a driver");
  only(races, order.laps != blank.laps, "laps", "a racer");
  only(races, order.start != blank.start, "start", "a racer");
  only(order.role == ActorRole::target, order.refuge.has_value(), "refuge", "a target");
}

}  // namespace

void check_actor(const SpawnActor& order, const std::string& path) {
  const bool scheduled = !check_routine(order.route, order.schedule, order.hours, path).empty();
  check_place(order.refuge.value_or(Vec2{}), path + ".refuge");
  check_range(order.speed_share.value_or(1.0F), 0.05F, 1.0, path + ".speed_share");
  check_range(order.laps, 1.0, 10'000.0, path + ".laps");
  check_range(order.start, 0.0, max_seconds, path + ".start");
  const bool drives = order.role == ActorRole::driver || order.role == ActorRole::racer;
  check_keys_fit_role(order, drives, path);
  if (drives && scheduled) {
    throw FieldError(
        path, "a schedule is kept on foot: give it to a target, a vip, a sentry or a chaser");
  }
  const bool follows = order.follows != EntityId::none;
  if (follows && order.role != ActorRole::driver) {
    throw FieldError(path + ".follows", "only a driver follows");
  }
  if (drives && order.route.empty() != follows) {
    throw FieldError(path, order.role == ActorRole::racer
                               ? "a racer needs its gates as 'route'"
                               : "a driver needs either 'route' or 'follows'");
  }
}

}  // namespace lockstep
