#include "core/ai/bots/orders.h"

#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/tick.h"
#include "core/world/level/level.h"

namespace lockstep {

void check_bots(const SpawnBot& order, const std::string& path) {
  check_place(order.at.value_or(Vec2{}), path + ".at");
  check_range(order.heading, -360.0, 360.0, path + ".heading");
  check_range(order.y, -level_extent, level_extent, path + ".y");
  check_places(order.patrol, 0.0, path + ".patrol");
  check_place(order.objective.value_or(Vec2{}), path + ".objective");
  check_range(order.back_off, 0.0, max_seconds, path + ".back_off");
  if (order.weapon == Item::grenade || order.weapon == Item::medkit) {
    throw FieldError(path + ".weapon", "a bot carries a gun, or nothing but its 'fists'");
  }
}

void check_bots(const SetBot& order, const std::string& path) {
  check_place(order.objective.value_or(Vec2{}), path + ".objective");
  if (order.objective && order.drop_objective) {
    throw FieldError(path, "give either 'objective' or 'drop_objective'");
  }
}

void check_bots(const BackOff& order, const std::string& path) {
  check_range(order.seconds.value_or(0.0F), 0.0, max_seconds, path + ".seconds");
}

void check_bots(const HoldBots& order, const std::string& path) {
  check_range(order.seconds, 0.0, max_seconds, path + ".seconds");
}

void check_bots(const PostNoise& order, const std::string& path) {
  check_place(order.at, path + ".at");
  check_range(order.y, -level_extent, level_extent, path + ".y");
  check_range(order.loudness, 0.0, 1.0, path + ".loudness");
}

void check_bots(const SeatsSetup& setup, const std::string& path) {
  constexpr double largest_room = 16;
  check_range(setup.players, 1.0, largest_room, path + ".players");
  check_range(setup.most_bots, 0.0, bot_names.size(), path + ".most_bots");
  for (std::size_t index = 0; index < setup.bots.size(); ++index) {
    check_bots(setup.bots[index], item_path(path + ".bots", index));
  }
}

void check_bots(const TagSetup& setup, const std::string& path) {
  constexpr double most_lives = 99;
  check_places(setup.lanterns, 1.0, path + ".lanterns");
  check_range(setup.lives, 1.0, most_lives, path + ".lives");
}

}  // namespace lockstep
