#include "core/ai/bots/profile.h"

#include "core/base/ids.h"

namespace lockstep::bots {

BotProfile bot_profile(BotRole role, Difficulty difficulty, const BotTuning& tuning) {
  const BotSkill& skill =
      *std::array{&tuning.easy, &tuning.normal, &tuning.hard}[index_of(difficulty)];
  const bool hunts = role == BotRole::hunter;
  const bool runs = role == BotRole::coward;
  return {.reaction = skill.reaction,
          .sight = skill.sight,
          .cone = skill.cone,
          .hearing = hunts ? tuning.hunter.hearing : skill.hearing,
          .memory = hunts ? tuning.hunter.memory : skill.memory,
          .speed = runs ? tuning.coward.speed : skill.speed,
          .aim_error = skill.aim_error,
          .patrol_speed = hunts ? tuning.hunter.patrol_speed : tuning.patrol_speed,
          .preferred_range = role == BotRole::skirmisher ? tuning.skirmisher.preferred_range
                                                         : tuning.preferred_range,
          .flee_distance = runs ? tuning.coward.flee_distance : tuning.flee_distance,
          .pause = tuning.pause,
          .repath = tuning.repath,
          .objective_radius = tuning.objective_radius,
          .flee_below = tuning.flee_below};
}

}  // namespace lockstep::bots
