#include "core/ai/bots/commands.h"

#include "core/ai/toolkit/schedule/schedule.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/tick.h"
#include "core/world/level/level.h"

namespace lockstep::bots {

Name shown_name(std::string_view name) {
  return Name(std::string("Bot ").append(name).substr(0, Name::capacity));
}

// GCOVR_EXCL_START: refuses a bad scenario
void SpawnBot::check(const std::string& path) const {
  check_place(at.value_or(Vec2{}), path + ".at");
  check_range(heading, -360.0, 360.0, path + ".heading");
  check_range(y, -level_extent, level_extent, path + ".y");
  check_places(patrol, 0.0, path + ".patrol");
  check_routine({}, schedule, hours, path);
  check_place(objective.value_or(Vec2{}), path + ".objective");
  check_range(back_off, 0.0, max_seconds, path + ".back_off");
  if (weapon == Item::grenade || weapon == Item::medkit) {
    throw FieldError(path + ".weapon", "a bot carries a gun, or nothing but its 'fists'");
  }
}

void SetBot::check(const std::string& path) const {
  check_place(objective.value_or(Vec2{}), path + ".objective");
  if (objective && drop_objective) {
    throw FieldError(path, "give either 'objective' or 'drop_objective'");
  }
}

void BackOff::check(const std::string& path) const {
  check_range(seconds.value_or(0.0F), 0.0, max_seconds, path + ".seconds");
}

void HoldBots::check(const std::string& path) const {
  check_range(seconds, 0.0, max_seconds, path + ".seconds");
}

void PostNoise::check(const std::string& path) const {
  check_place(at, path + ".at");
  check_range(y, -level_extent, level_extent, path + ".y");
  check_range(loudness, 0.0, 1.0, path + ".loudness");
}

void SeatsSetup::check(const std::string& path) const {
  constexpr double max_room_size = 16;
  check_range(players, 1.0, max_room_size, path + ".players");
  check_range(most_bots, 0.0, bot_names.size(), path + ".most_bots");
  for (std::size_t index = 0; index < bots.size(); ++index) {
    bots[index].check(item_path(path + ".bots", index));
  }
}

void TagSetup::check(const std::string& path) const {
  constexpr double max_lives = 99;
  check_places(lanterns, 1.0, path + ".lanterns");
  check_range(lives, 1.0, max_lives, path + ".lives");
}
// GCOVR_EXCL_STOP

}  // namespace lockstep::bots
