#pragma once

// The tuning of the soldiers and the monsters.

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep::alife {

struct PaceTuning {
  Tunable<float> speed{6.0F, 1.0F, 20.0F, "m/s", "Normal running speed of a fighter"};
  Tunable<float> flee{1.5F, 1.0F, 3.0F, "ratio",
                      "Multiple of the normal speed while fleeing or evading a grenade"};
  Tunable<float> back_away{
      0.6F, 0.05F, 1.0F, "ratio",
      "Share of the normal speed while backing away from a monster and firing"};
  Tunable<float> crawl{0.3F, 0.05F, 1.0F, "ratio", "Share of the normal speed while wounded"};
  Tunable<float> stalk{0.4F, 0.05F, 1.0F, "ratio", "Share of the normal speed while cloaked"};
  Tunable<float> stroll{0.35F, 0.05F, 1.0F, "ratio", "Share of the normal speed on patrol"};
  Tunable<float> arrived{0.7F, 0.3F, 5.0F, "m", "Distance from a place that counts as there"};
  Tunable<float> flee_to{16.0F, 2.0F, 200.0F, "m",
                         "Distance from the threat at which a fighter stops running"};
  Tunable<float> zone_margin{1.0F, 0.2F, 10.0F, "m",
                             "Clearance that a fighter keeps from a no-go zone"};
  LOCKSTEP_FIELDS(speed, flee, back_away, crawl, stalk, stroll, arrived, flee_to, zone_margin)
};

struct SensesTuning {
  Tunable<float> online{200.0F, 10.0F, 100'000.0F, "m",
                        "Distance from a player or a viewer within which a fighter thinks"};
  Tunable<float> sight{12.0F, 1.0F, 200.0F, "m", "Sight range of a fighter"};
  Tunable<float> sight_angle{120.0F, 10.0F, 360.0F, "degrees",
                             "Full angle of a fighter's view cone"};
  Tunable<std::int32_t> look_every{6, 1, 60, "ticks", "Time between scans for new enemies"};
  Tunable<float> look_round{120.0F, 0.0F, 720.0F, "degrees/s", "Turn rate while searching"};
  Tunable<float> hearing{20.0F, 0.0F, 200.0F, "m",
                         "Hearing range for ordinary sounds, and for noticing allies and corpses"};
  Tunable<float> shots{24.0F, 0.0F, 500.0F, "m", "Hearing range for shots and blasts"};
  Tunable<float> noise{0.25F, 0.0F, 1.0F, "ratio", "Suspicion that a sound adds"};
  Tunable<float> gunfire{0.5F, 0.0F, 1.0F, "ratio", "Suspicion that a shot or a blast adds"};
  Tunable<float> suspicious{0.7F, 0.05F, 1.0F, "ratio",
                            "Suspicion at which a calm fighter becomes alert"};
  Tunable<float> decay{0.08F, 0.0F, 5.0F, "1/s", "Rate at which suspicion fades"};
  Tunable<float> lost{3.0F, 0.5F, 60.0F, "s",
                      "Time that an enemy is unseen before a fighter searches for it"};
  Tunable<float> stale{10.0F, 1.0F, 600.0F, "s",
                       "Time that a sighting is remembered, whether its own or shared"};
  Tunable<float> danger{10.0F, 0.1F, 600.0F, "s", "Time that being shot at is remembered"};
  Tunable<float> near_miss{2.0F, 0.0F, 20.0F, "m",
                           "Distance from a passing shot that counts as being shot at"};
  Tunable<float> return_fire{
      150.0F, 1.0F, 500.0F, "m",
      "Range at which a fighter sees its enemy while it or its squad is under fire"};
  LOCKSTEP_FIELDS(online, sight, sight_angle, look_every, look_round, hearing, shots, noise,
                  gunfire, suspicious, decay, lost, stale, danger, near_miss, return_fire)
};

/// How long the states last.
struct StateTimers {
  Tunable<float> reaction{0.3F, 0.0F, 4.0F, "s",
                          "Time on alert before a fighter attacks or investigates"};
  Tunable<float> alert{5.0F, 0.1F, 120.0F, "s", "Longest time in the alert state"};
  Tunable<float> search{8.0F, 0.1F, 120.0F, "s", "Longest time in the search state"};
  Tunable<float> investigate{10.0F, 0.1F, 120.0F, "s", "Longest time in the investigate state"};
  Tunable<float> retreat{8.0F, 0.1F, 120.0F, "s", "Longest time retreating or fleeing"};
  Tunable<float> wounded{15.0F, 0.1F, 600.0F, "s", "Longest time in the wounded state"};
  Tunable<float> wounded_again{10.0F, 0.0F, 600.0F, "s",
                               "Time after the wounded state before it can be entered again"};
  Tunable<float> grenade{1.0F, 0.05F, 10.0F, "s", "Wind-up of a grenade throw"};
  Tunable<float> rest{2.0F, 0.0F, 600.0F, "s", "Shortest time in camp or asleep"};
  Tunable<float> meal{4.0F, 0.1F, 120.0F, "s", "Time to eat a corpse"};
  Tunable<float> execution{1.0F, 0.0F, 20.0F, "s",
                           "Time that a soldier stands over a wounded enemy before firing"};
  LOCKSTEP_FIELDS(reaction, alert, search, investigate, retreat, wounded, wounded_again, grenade,
                  rest, meal, execution)
};

struct MoraleTuning {
  Tunable<float> hit{-0.15F, -2.0F, 0.0F, "morale", "Change of morale on being hit"};
  Tunable<float> ally_died{-0.25F, -2.0F, 0.0F, "morale", "Change of morale when an ally dies"};
  Tunable<float> leader_died{-0.4F, -2.0F, 0.0F, "morale",
                             "Change of morale when the squad's leader dies"};
  Tunable<float> kill{0.2F, 0.0F, 2.0F, "morale", "Change of morale on a kill"};
  Tunable<float> shaken_recovery{0.01F, 0.0F, 1.0F, "1/s",
                                 "Rate at which morale returns to 0 while shaken"};
  Tunable<float> stable_recovery{0.005F, 0.0F, 1.0F, "1/s",
                                 "Rate at which morale returns to 0 otherwise"};
  Tunable<float> retreat{-0.3F, -1.0F, 0.0F, "morale",
                         "Morale at or under which a soldier is shaken and retreats"};
  Tunable<float> panic{-0.7F, -1.0F, 0.0F, "morale",
                       "Morale at or under which a fighter panics and flees"};
  LOCKSTEP_FIELDS(hit, ally_died, leader_died, kill, shaken_recovery, stable_recovery, retreat,
                  panic)
};

struct ConditionTuning {
  Tunable<float> rests_at{0.8F, 0.1F, 1.0F, "ratio",
                          "Level of any condition at which a calm fighter rests"};
  Tunable<float> rested{0.5F, 0.0F, 1.0F, "ratio",
                        "Level that all conditions must fall to for a rest to end"};
  Tunable<float> rest{0.05F, 0.001F, 1.0F, "1/s", "Rate at which conditions fall during a rest"};
  Tunable<float> fade{0.01F, 0.0F, 1.0F, "1/s",
                      "Rate at which conditions other than hunger fall outside a rest"};
  Tunable<float> bleeding{1.0F, 0.0F, 10.0F, "ratio",
                          "Bleeding caused by a hit that takes all of a fighter's health"};
  Tunable<float> radiation{0.5F, 0.0F, 10.0F, "1/s",
                           "Rate at which radiation rises inside a hazard"};
  Tunable<float> hunger{0.001F, 0.0F, 1.0F, "1/s", "Rate at which hunger rises"};
  Tunable<float> stamina{0.04F, 0.0F, 1.0F, "1/s",
                         "Rate at which stamina is spent above the normal speed"};
  Tunable<float> intoxication{0.3F, 0.0F, 1.0F, "ratio", "Intoxication that a medkit adds"};
  LOCKSTEP_FIELDS(rests_at, rested, rest, fade, bleeding, radiation, hunger, stamina, intoxication)
};

struct CombatTuning {
  Tunable<float> range{8.0F, 2.0F, 100.0F, "m",
                       "Range that a soldier closes to, and from which a boar charges"};
  Tunable<float> aim_error{5.0F, 0.0F, 45.0F, "degrees",
                           "Largest aim error to either side; doubled when fully intoxicated"};
  Tunable<float> moving_error{1.2F, 0.0F, 10.0F, "degrees",
                              "Aim error added under fire for each m/s at which a soldier moves, "
                              "or its enemy crosses its view"};
  Tunable<float> shotgun_within{5.0F, 0.0F, 50.0F, "m",
                                "Range within which a soldier prefers a shotgun"};
  Tunable<float> sniper_beyond{10.0F, 0.0F, 200.0F, "m",
                               "Range beyond which a soldier prefers a sniper rifle"};
  Tunable<float> wounded{0.2F, 0.0F, 0.9F, "ratio",
                         "Share of its health at or under which a fighter is wounded"};
  Tunable<float> medkit{0.5F, 0.0F, 0.99F, "ratio",
                        "Share of its health under which a calm fighter uses a medkit"};
  Tunable<float> grenade_unseen{2.0F, 0.1F, 60.0F, "s",
                                "Time that an enemy must be unseen before a grenade is thrown"};
  Tunable<std::int32_t> grenade_foes{2, 1, 4, "count", "Fewest enemies that are worth a grenade"};
  Tunable<float> grenade_near{3.2F, 0.0F, 20.0F, "m", "Shortest range of a grenade throw"};
  Tunable<float> grenade_far{10.0F, 1.0F, 20.0F, "m", "Longest range of a grenade throw"};
  Tunable<float> blast_margin{2.0F, 0.0F, 20.0F, "m",
                              "Distance beyond a grenade's blast radius that a fighter runs to"};
  Tunable<float> execution{2.0F, 1.0F, 20.0F, "m",
                           "Distance from which a soldier finishes a wounded enemy"};
  Tunable<float> uncloak{3.2F, 1.0F, 20.0F, "m",
                         "Distance from its prey at which a stalking monster uncloaks"};
  Tunable<float> ability_rest{4.0F, 0.0F, 120.0F, "s", "Cooldown between a monster's abilities"};
  Tunable<float> stagger{
      1.5F, 0.0F, 10.0F, "s",
      "Time that a soldier cannot act after a leap, or after claws that it did not see coming"};
  Tunable<float> ambush_stagger{1.75F, 0.0F, 10.0F, "ratio",
                                "Factor on the stagger from claws that it did not see coming"};
  Tunable<float> daze{3.0F, 0.0F, 20.0F, "s", "Time that a soldier cannot act after a psi attack"};
  Tunable<std::int32_t> gun_rank{2, 1, 11, "rank",
                                 "Rank from which a soldier carries its faction's main weapon"};
  Tunable<std::int32_t> medkit_rank{2, 1, 11, "rank", "Rank from which a soldier carries medkits"};
  Tunable<std::int32_t> grenade_rank{3, 1, 11, "rank",
                                     "Rank from which a soldier carries grenades"};
  LOCKSTEP_FIELDS(range, aim_error, moving_error, shotgun_within, sniper_beyond, wounded, medkit,
                  grenade_unseen, grenade_foes, grenade_near, grenade_far, blast_margin, execution,
                  uncloak, ability_rest, stagger, ambush_stagger, daze, gun_rank, medkit_rank,
                  grenade_rank)
};

struct CoverTuning {
  Tunable<float> search{16.0F, 1.0F, 200.0F, "m", "Radius in which a soldier looks for cover"};
  Tunable<float> fall_back{40.0F, 1.0F, 200.0F, "m",
                           "Radius in which a soldier with no cover nearby runs for the nearest"};
  Tunable<float> least_score{0.1F, 0.0F, 1.0F, "ratio",
                             "Lowest score of a cover point that is worth taking"};
  Tunable<float> close{8.0F, 1.0F, 200.0F, "m",
                       "Distance from the soldier at which the close evaluator scores 0"};
  Tunable<float> far{24.0F, 1.0F, 200.0F, "m",
                     "Distance from the enemy at which the far evaluator scores 1"};
  Tunable<float> ambush_near{4.0F, 0.0F, 100.0F, "m",
                             "Shortest distance of an ambush point from the enemy"};
  Tunable<float> ambush_far{12.0F, 1.0F, 100.0F, "m",
                            "Longest distance of an ambush point from the enemy"};
  Tunable<float> ambush_least{
      60.0F, 0.0F, 180.0F, "degrees",
      "Smallest angle around the enemy between a soldier and its ambush point"};
  Tunable<float> ambush_most{
      120.0F, 0.0F, 180.0F, "degrees",
      "Largest angle around the enemy between a soldier and its ambush point"};
  Tunable<float> hurt{0.5F, 0.0F, 1.0F, "ratio",
                      "Share of its health at which a soldier prefers close or safe cover"};
  Tunable<std::int32_t> many{3, 1, 4, "count",
                             "Number of enemies from which a soldier prefers far or safe cover"};
  Tunable<float> lock{8.0F, 0.5F, 120.0F, "s",
                      "Time that a cover point stays locked without being renewed"};
  Tunable<float> retry{2.0F, 0.1F, 60.0F, "s", "Time between searches for cover"};
  Tunable<float> loophole{1.5F, 0.3F, 5.0F, "m",
                          "Sideways offset of a firing position from its cover point"};
  Tunable<float> least_wait{1.5F, 0.1F, 20.0F, "s", "Shortest time hidden between peeks"};
  Tunable<float> most_wait{3.0F, 0.1F, 20.0F, "s", "Longest time hidden between peeks"};
  Tunable<float> peek{0.6F, 0.05F, 10.0F, "s", "Time to step out of cover"};
  Tunable<float> fire{1.2F, 0.05F, 20.0F, "s", "Time spent firing in each peek"};
  Tunable<float> return_{0.4F, 0.05F, 10.0F, "s", "Time to step back into cover"};
  LOCKSTEP_FIELDS(search, fall_back, least_score, close, far, ambush_near, ambush_far, ambush_least,
                  ambush_most, hurt, many, lock, retry, loophole, least_wait, most_wait, peek, fire,
                  return_)
};

struct SquadTuning {
  Tunable<float> odds{1.5F, 1.05F, 10.0F, "ratio",
                      "Ratio of numbers at which a squad attacks, or retreats if outnumbered"};
  Tunable<float> follow{3.0F, 1.0F, 30.0F, "m", "Distance that members keep from their leader"};
  Tunable<float> spread{5.0F, 1.0F, 30.0F, "m",
                        "Distance between members under the spread_out order"};
  Tunable<float> assault{4.0F, 1.0F, 50.0F, "m",
                         "Range that members close to under the attack order"};
  Tunable<float> pack{2.0F, 0.5F, 10.0F, "m",
                      "Distance between monsters of a pack, and between members on patrol"};
  LOCKSTEP_FIELDS(odds, follow, spread, assault, pack)
};

struct GoapTuning {
  Tunable<std::int32_t> elite_rank{5, 1, 11, "rank",
                                   "Rank from which a soldier is an elite, and plans"};
  Tunable<float> critical{0.3F, 0.0F, 0.9F, "ratio",
                          "Share of its health at which an elite is critically wounded"};
  Tunable<float> anomaly{3.0F, 0.0F, 50.0F, "m",
                         "Extra clearance that an elite keeps from a hazard"};
  Tunable<float> replan{5.0F, 0.1F, 120.0F, "s", "Time between periodic plans"};
  Tunable<float> retry{0.5F, 0.05F, 60.0F, "s", "Time before planning again after finding no plan"};
  Tunable<std::int32_t> empty_plans{3, 1, 20, "count",
                                    "Failed plans in a row after which an elite stops planning"};
  Tunable<std::int32_t> depth{6, 1, 6, "count", "Most actions in a plan"};
  LOCKSTEP_FIELDS(elite_rank, critical, anomaly, replan, retry, empty_plans, depth)
};

struct AlifeTuning {
  PaceTuning pace;
  SensesTuning senses;
  StateTimers timers;
  MoraleTuning morale;
  ConditionTuning conditions;
  CombatTuning combat;
  CoverTuning cover;
  SquadTuning squads;
  GoapTuning goap;
  LOCKSTEP_FIELDS(pace, senses, timers, morale, conditions, combat, cover, squads, goap)
};

struct Tuning {
  AlifeTuning alife;
  LOCKSTEP_FIELDS(alife)
};

}  // namespace lockstep::alife
