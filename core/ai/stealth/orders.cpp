#include "core/ai/stealth/orders.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/world/level/level.h"

namespace lockstep {
namespace {

template <class Order>
void check_post(const Order& order, const std::string& path) {
  check_place(order.at, path + ".at");
  check_range(order.y, -level_extent, level_extent, path + ".y");
  if (order.weapon == Item::grenade || order.weapon == Item::medkit) {
    throw FieldError(path + ".weapon", "a guard carries a gun, or its 'fists'");
  }
}

}  // namespace

void check_sentries(const SpawnSentry& order, const std::string& path) {
  check_post(order, path);
  check_range(order.heading, -360.0, 360.0, path + ".heading");
  check_routine(order.route, order.schedule, order.hours, path);
  const bool is_given_a_gun = order.weapon != SpawnSentry{}.weapon && order.weapon != Item::fists;
  if (order.role == SentryRole::civilian && is_given_a_gun) {
    throw FieldError(path + ".weapon", "only a guard carries a weapon");
  }
}

void check_sentries(const SpawnGuards& order, const std::string& path) {
  constexpr double largest_group = 20;
  check_post(order, path);
  check_range(order.count, 1.0, largest_group, path + ".count");
}

}  // namespace lockstep
