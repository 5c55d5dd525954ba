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
constexpr Tunable<float> hearing(float value) {
  return {value, 0.0F, 60.0F, "m", "Range at which a bot hears the loudest noise"};
}
constexpr Tunable<float> memory(float value) {
  return {value, 0.0F, 30.0F, "s", "Time that a bot remembers a lost target"};
}
constexpr Tunable<float> speed(float value) {
  return {value, 0.3F, 1.5F, "ratio",
          "Share of a person's running speed; above 1 is the same as 1"};
}
constexpr Tunable<float> patrol_speed(float value) {
  return {value, 0.3F, 1.5F, "ratio", "Multiple of a person's walking speed on patrol"};
}
constexpr Tunable<float> preferred_range(float value) {
  return {value, 2.0F, 20.0F, "m", "Range that a skirmisher or a gunner keeps from its target"};
}
constexpr Tunable<float> flee_distance(float value) {
  return {value, 1.0F, 30.0F, "m", "Distance from a threat within which a bot flees"};
}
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
  return {{numbers[0], 0.0F, 3.0F, "s", "Time that a target must stay in view to be noticed"},
          {numbers[1], 3.0F, 60.0F, "m", "Sight range of a bot"},
          {numbers[2], 30.0F, 360.0F, "degrees", "Full angle of a bot's view cone"},
          bot_range::hearing(numbers[3]),
          bot_range::memory(numbers[4]),
          bot_range::speed(numbers[5]),
          {numbers[6], 0.0F, 45.0F, "degrees", "Largest aim error to either side"}};
}

struct HunterTuning {
  Tunable<float> hearing = bot_range::hearing(20.0F);
  Tunable<float> memory = bot_range::memory(14.0F);
  Tunable<float> patrol_speed = bot_range::patrol_speed(1.1F);
  LOCKSTEP_FIELDS(hearing, memory, patrol_speed)
};

struct SkirmisherTuning {
  Tunable<float> preferred_range = bot_range::preferred_range(7.0F);
  Tunable<float> strafe_within{
      1.3F, 1.0F, 3.0F, "ratio",
      "Multiple of its preferred range within which a skirmisher starts to strafe"};
  Tunable<float> strafe_until{
      1.6F, 1.0F, 4.0F, "ratio",
      "Multiple of its preferred range beyond which a skirmisher stops strafing"};
  Tunable<float> band{2.0F, 0.2F, 10.0F, "m",
                      "Distance off its circle at which a skirmisher heads straight back to it"};
  Tunable<float> pace{0.6F, 0.1F, 1.0F, "ratio",
                      "Share of its speed at which a skirmisher circles"};
  Tunable<float> turnabout{4.0F, 0.5F, 60.0F, "s",
                           "Mean time between a skirmisher's changes of direction"};
  LOCKSTEP_FIELDS(preferred_range, strafe_within, strafe_until, band, pace, turnabout)
};

struct CowardTuning {
  Tunable<float> speed = bot_range::speed(1.0F);
  Tunable<float> flee_distance = bot_range::flee_distance(9.0F);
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
  Tunable<float> patrol_speed = bot_range::patrol_speed(0.9F);
  Tunable<float> preferred_range = bot_range::preferred_range(6.0F);
  Tunable<float> flee_distance = bot_range::flee_distance(6.0F);
  Tunable<float> pause{1.2F, 0.0F, 10.0F, "s", "Pause at a patrol point, or where a noise was"};
  Tunable<float> repath{0.4F, 0.1F, 2.0F, "s", "Time between path searches"};
  Tunable<float> objective_radius{1.5F, 0.3F, 50.0F, "m",
                                  "Distance from its objective at which a bot stops"};
  Tunable<float> flee_below{0.3F, 0.0F, 1.0F, "ratio",
                            "Share of its health under which a gunner is scared"};

  Tunable<float> arrived{1.0F, 0.3F, 5.0F, "m", "Distance from a place that counts as there"};
  Tunable<float> slow_radius{3.0F, 1.0F, 10.0F, "m",
                             "Distance from its target within which a bot slows down"};
  Tunable<float> scan{120.0F, 0.0F, 720.0F, "degrees/s", "Turn rate while looking around"};
  Tunable<float> search_radius{6.0F, 1.0F, 30.0F, "m",
                               "Radius that a bot searches around where it lost its target"};
  Tunable<float> jitter{10.0F, 0.0F, 90.0F, "degrees",
                        "Largest change of a search's heading in one tick"};
  Tunable<float> least_leg{4.0F, 1.0F, 20.0F, "m", "Shortest leg of a wander, where there is room"};
  Tunable<float> leg{14.0F, 4.0F, 60.0F, "m", "Longest leg of a wander or a flight"};
  Tunable<std::int32_t> samples{12, 1, 64, "count",
                                "Directions tried for each leg of a wander or a flight"};
  Tunable<float> wall_room{1.2F, 0.5F, 5.0F, "m",
                           "Clearance from walls for a leg or a strafing circle"};
  Tunable<float> safe{2.0F, 1.0F, 10.0F, "ratio",
                      "Multiple of the flee distance at which a flight ends"};
  Tunable<float> back_off{2.5F, 0.1F, 60.0F, "s", "Default duration of the back_off command"};
  Tunable<float> reload{2.0F, 0.1F, 60.0F, "s", "Time to refill an empty gun"};
  Tunable<float> respawn{5.0F, 0.1F, 600.0F, "s", "Time that a bot lies dead before respawning"};
  LOCKSTEP_FIELDS(easy, normal, hard, hunter, skirmisher, coward, patrol_speed, preferred_range,
                  flee_distance, pause, repath, objective_radius, flee_below, arrived, slow_radius,
                  scan, search_radius, jitter, least_leg, leg, samples, wall_room, safe, back_off,
                  reload, respawn)
};

struct TagTuning {
  Tunable<float> reach{0.15F, 0.0F, 3.0F, "m", "Gap between two bodies that counts as a tag"};
  Tunable<float> back_off{3.0F, 0.1F, 60.0F, "s",
                          "Time that a bot retreats after tagging a player"};
  Tunable<float> grace{2.0F, 0.0F, 60.0F, "s", "Time after a tag in which no life is lost"};
  Tunable<float> pick_up{1.2F, 0.3F, 10.0F, "m",
                         "Distance from a lantern at which a player collects it"};
  Tunable<float> countdown{3.0F, 0.0F, 60.0F, "s", "Countdown before a round"};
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
