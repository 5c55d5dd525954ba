#include "core/ai/roles/orders.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/tick.h"
#include "core/world/level.h"

namespace lockstep {

void check_actor(const SpawnActor& order, const std::string& path) {
  check_range(static_cast<double>(order.route.size()), 0.0, most_route_places, path + ".route");
  for (const Vec2 place : order.route) {
    check_place(place, path + ".route");
  }
  check_place(order.refuge.value_or(Vec2{}), path + ".refuge");
  check_range(order.speed_share.value_or(1.0F), 0.05F, 1.0, path + ".speed_share");
  check_range(order.laps, 1.0, 10'000.0, path + ".laps");
  check_range(order.start, 0.0, max_seconds, path + ".start");
  const bool scheduled = !read_schedule(order.schedule, order.hours, path).empty();
  const bool drives = order.role == ActorRole::driver || order.role == ActorRole::racer;
  if (drives && scheduled) {
    throw FieldError(path, "a schedule is kept on foot: give it to a target or a vip");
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
