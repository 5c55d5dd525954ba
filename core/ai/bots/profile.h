#pragma once

// The tuning of the bots, and the profile that a bot's role and difficulty select from it.

#include <optional>

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep::bots {

LOCKSTEP_ENUM(BotRole, guard, hunter, skirmisher, coward)
LOCKSTEP_ENUM(Difficulty, easy, normal, hard)

/// The fields of a bot's profile. See toolkit/profile_overrides.h for `Slot`.
template <template <class> class Slot>
struct BotFields {
  Slot<float> reaction;          ///< s that a target must stay in view
  Slot<float> sight;             ///< m
  Slot<float> cone;              ///< degrees, from edge to edge
  Slot<float> hearing;           ///< m that the loudest noise carries
  Slot<float> memory;            ///< s that a lost target stays in mind
  Slot<float> speed;             ///< share of a person's run
  Slot<float> aim_error;         ///< degrees either way, at most
  Slot<float> patrol_speed;      ///< share of a person's walk
  Slot<float> preferred_range;   ///< m that a skirmisher or a gunner keeps
  Slot<float> flee_distance;     ///< m at which a coward runs
  Slot<float> pause;             ///< s at a patrol's place, or where a noise was
  Slot<float> repath;            ///< s between plans
  Slot<float> objective_radius;  ///< m
  Slot<float> flee_below;        ///< share of its health under which a gunner is scared
  LOCKSTEP_FIELDS(reaction, sight, cone, hearing, memory, speed, aim_error, patrol_speed,
                  preferred_range, flee_distance, pause, repath, objective_radius, flee_below)
};

using BotProfile = BotFields<Tunable>;
using BotOverrides = BotFields<std::optional>;

/// The fields that several groups set, so that each has one range and one meaning.
namespace bot_range {
constexpr Tunable<float> hearing(float value) { return {value, 0.0F, 60.0F}; }
constexpr Tunable<float> memory(float value) { return {value, 0.0F, 30.0F}; }
constexpr Tunable<float> speed(float value) { return {value, 0.3F, 1.5F}; }
constexpr Tunable<float> preferred(float value) { return {value, 2.0F, 20.0F}; }
constexpr Tunable<float> flight(float value) { return {value, 1.0F, 30.0F}; }
}  // namespace bot_range

/// The part of a profile that the difficulty sets.
struct BotSkill {
  Tunable<float> reaction;
  Tunable<float> sight;
  Tunable<float> cone;
  Tunable<float> hearing;
  Tunable<float> memory;
  Tunable<float> speed;
  Tunable<float> aim_error;
  LOCKSTEP_FIELDS(reaction, sight, cone, hearing, memory, speed, aim_error)
};

/// Builds a skill from its numbers, in the order of its fields.
constexpr BotSkill bot_skill(const std::array<float, 7>& numbers) {
  return {{numbers[0], 0.0F, 3.0F},      {numbers[1], 3.0F, 60.0F},
          {numbers[2], 30.0F, 360.0F},   bot_range::hearing(numbers[3]),
          bot_range::memory(numbers[4]), bot_range::speed(numbers[5]),
          {numbers[6], 0.0F, 45.0F}};
}

struct HunterTuning {
  Tunable<float> hearing = bot_range::hearing(20.0F);
  Tunable<float> memory = bot_range::memory(14.0F);
  Tunable<float> patrol_speed = bot_range::speed(1.1F);
  LOCKSTEP_FIELDS(hearing, memory, patrol_speed)
};

struct SkirmisherTuning {
  Tunable<float> preferred_range = bot_range::preferred(7.0F);
  Tunable<float> strafe_within{1.3F, 1.0F, 3.0F};  ///< times that range
  Tunable<float> strafe_until{1.6F, 1.0F, 4.0F};   ///< the same, once it strafes
  Tunable<float> band{2.0F, 0.2F, 10.0F};          ///< m off it at which it heads straight back
  Tunable<float> pace{0.6F, 0.1F, 1.0F};           ///< share of its speed, as it circles
  Tunable<float> turnabout{4.0F, 0.5F, 60.0F};     ///< s between changes of direction, on average
  LOCKSTEP_FIELDS(preferred_range, strafe_within, strafe_until, band, pace, turnabout)
};

struct CowardTuning {
  Tunable<float> speed = bot_range::speed(1.0F);
  Tunable<float> flee_distance = bot_range::flight(9.0F);
  LOCKSTEP_FIELDS(speed, flee_distance)
};

struct BotTuning {
  // clang-format off
  //                           reaction sight cone hearing memory speed  aim error
  BotSkill easy   = bot_skill({0.9F,    10,   100, 8,      3,     0.8F,  8});
  BotSkill normal = bot_skill({0.45F,   16,   120, 14,     6,     0.95F, 4});
  BotSkill hard   = bot_skill({0.15F,   24,   150, 22,     10,    1,     2});
  // clang-format on
  HunterTuning hunter;
  SkirmisherTuning skirmisher;
  CowardTuning coward;

  // The rest of a profile, unless the role overrides it.
  Tunable<float> patrol_speed = bot_range::speed(0.9F);
  Tunable<float> preferred_range = bot_range::preferred(6.0F);
  Tunable<float> flee_distance = bot_range::flight(6.0F);
  Tunable<float> pause{1.2F, 0.0F, 10.0F};
  Tunable<float> repath{0.4F, 0.1F, 2.0F};
  Tunable<float> objective_radius{1.5F, 0.3F, 50.0F};
  Tunable<float> flee_below{0.3F, 0.0F, 1.0F};

  Tunable<float> arrived{1.0F, 0.3F, 5.0F};         ///< m from a place
  Tunable<float> slow_radius{3.0F, 1.0F, 10.0F};    ///< m from a target, in which it eases off
  Tunable<float> scan{120.0F, 0.0F, 720.0F};        ///< degrees a second, as it looks about
  Tunable<float> search_radius{6.0F, 1.0F, 30.0F};  ///< m around where it lost its target
  Tunable<float> jitter{10.0F, 0.0F, 90.0F};        ///< degrees a tick by which a search drifts
  Tunable<float> least_leg{4.0F, 1.0F, 20.0F};      ///< m that a wanderer goes, where there is room
  Tunable<float> leg{14.0F, 4.0F, 60.0F};           ///< m at most, wandering or fleeing
  Tunable<std::int32_t> samples{12, 1, 64};         ///< directions tried for such a leg
  Tunable<float> wall_room{1.2F, 0.5F, 5.0F};  ///< m short of a wall that a leg or a circle ends
  Tunable<float> safe{2.0F, 1.0F, 10.0F};      ///< times `flee_distance` that end a flight
  Tunable<float> back_off{2.5F, 0.1F, 60.0F};  ///< s, unless the command says
  Tunable<float> reload{2.0F, 0.1F, 60.0F};    ///< s
  Tunable<float> respawn{5.0F, 0.1F, 600.0F};  ///< s that it lies dead
  LOCKSTEP_FIELDS(easy, normal, hard, hunter, skirmisher, coward, patrol_speed, preferred_range,
                  flee_distance, pause, repath, objective_radius, flee_below, arrived, slow_radius,
                  scan, search_radius, jitter, least_leg, leg, samples, wall_room, safe, back_off,
                  reload, respawn)
};

struct TagTuning {
  Tunable<float> reach{0.15F, 0.0F, 3.0F};      ///< m between two bodies that count as a tag
  Tunable<float> back_off{3.0F, 0.1F, 60.0F};   ///< s that the bot retreats after it
  Tunable<float> grace{2.0F, 0.0F, 60.0F};      ///< s in which nobody is tagged again
  Tunable<float> pick_up{1.2F, 0.3F, 10.0F};    ///< m from a lantern
  Tunable<float> countdown{3.0F, 0.0F, 60.0F};  ///< s before a round
  LOCKSTEP_FIELDS(reach, back_off, grace, pick_up, countdown)
};

struct Tuning {
  BotTuning bots;
  TagTuning tag;
  LOCKSTEP_FIELDS(bots, tag)
};

/// Returns the difficulty's numbers, overridden by the role's.
BotProfile bot_profile(BotRole role, Difficulty difficulty, const BotTuning& tuning);

}  // namespace lockstep::bots
