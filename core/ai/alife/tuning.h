#pragma once

// The tuning of the soldiers and the monsters.

#include "core/base/fields.h"
#include "core/base/tunable.h"

namespace lockstep::alife {

struct PaceTuning {
  Tunable<float> speed{6.0F, 1.0F, 20.0F};        ///< m/s
  Tunable<float> flee{1.5F, 1.0F, 3.0F};          ///< times that, fleeing and evading
  Tunable<float> crawl{0.3F, 0.05F, 1.0F};        ///< wounded
  Tunable<float> stalk{0.4F, 0.05F, 1.0F};        ///< cloaked
  Tunable<float> stroll{0.35F, 0.05F, 1.0F};      ///< on patrol
  Tunable<float> arrived{0.7F, 0.3F, 5.0F};       ///< m
  Tunable<float> flee_to{16.0F, 2.0F, 200.0F};    ///< m from the threat
  Tunable<float> zone_margin{1.0F, 0.2F, 10.0F};  ///< m that it keeps from a no-go zone
  LOCKSTEP_FIELDS(speed, flee, crawl, stalk, stroll, arrived, flee_to, zone_margin)
};

struct SensesTuning {
  Tunable<float> online{200.0F, 10.0F, 100'000.0F};   ///< m from a watcher in which a brain runs
  Tunable<float> sight{12.0F, 1.0F, 200.0F};          ///< m
  Tunable<float> sight_angle{120.0F, 10.0F, 360.0F};  ///< degrees
  Tunable<std::int32_t> look_every{6, 1, 60};         ///< ticks between looks for new enemies
  Tunable<float> look_round{120.0F, 0.0F, 720.0F};    ///< degrees a second, as it searches
  Tunable<float> hearing{20.0F, 0.0F, 200.0F};        ///< m
  Tunable<float> shots{24.0F, 0.0F, 500.0F};          ///< m, of shots and blasts
  Tunable<float> noise{0.25F, 0.0F, 1.0F};            ///< suspicion that a sound adds
  Tunable<float> gunfire{0.5F, 0.0F, 1.0F};           ///< and a shot or a blast
  Tunable<float> suspicious{0.7F, 0.05F, 1.0F};       ///< level that raises the alert
  Tunable<float> decay{0.08F, 0.0F, 5.0F};            ///< a second
  Tunable<float> lost{3.0F, 0.5F, 60.0F};             ///< s unseen, after which it searches
  Tunable<float> stale{10.0F, 1.0F, 600.0F};          ///< s that intel lasts, its own or shared
  Tunable<float> danger{10.0F, 0.1F, 600.0F};         ///< s that being shot at is remembered
  Tunable<float> near_miss{2.0F, 0.0F, 20.0F};        ///< m from a shot's end that count as that
  LOCKSTEP_FIELDS(online, sight, sight_angle, look_every, look_round, hearing, shots, noise,
                  gunfire, suspicious, decay, lost, stale, danger, near_miss)
};

/// How long the states last.
struct StateTimers {
  Tunable<float> reaction{0.3F, 0.0F, 4.0F};  ///< of the alert, with an enemy to go for
  Tunable<float> alert{5.0F, 0.1F, 120.0F};
  Tunable<float> search{8.0F, 0.1F, 120.0F};
  Tunable<float> investigate{10.0F, 0.1F, 120.0F};
  Tunable<float> retreat{8.0F, 0.1F, 120.0F};
  Tunable<float> wounded{15.0F, 0.1F, 600.0F};
  Tunable<float> wounded_again{10.0F, 0.0F, 600.0F};  ///< after that, before it can be again
  Tunable<float> grenade{1.0F, 0.05F, 10.0F};         ///< of the wind-up
  Tunable<float> rest{2.0F, 0.0F, 600.0F};            ///< at least, in camp or asleep
  Tunable<float> meal{4.0F, 0.1F, 120.0F};
  Tunable<float> execution{1.0F, 0.0F, 20.0F};  ///< that it stands over the wounded
  LOCKSTEP_FIELDS(reaction, alert, search, investigate, retreat, wounded, wounded_again, grenade,
                  rest, meal, execution)
};

struct MoraleTuning {
  Tunable<float> hit{-0.15F, -2.0F, 0.0F};
  Tunable<float> ally_died{-0.25F, -2.0F, 0.0F};
  Tunable<float> leader_died{-0.4F, -2.0F, 0.0F};
  Tunable<float> kill{0.2F, 0.0F, 2.0F};
  Tunable<float> shaken_recovery{0.01F, 0.0F, 1.0F};   ///< a second, toward 0
  Tunable<float> stable_recovery{0.005F, 0.0F, 1.0F};  ///< a second
  Tunable<float> retreat{-0.3F, -1.0F, 0.0F};          ///< at or below it, a soldier is shaken
  Tunable<float> panic{-0.7F, -1.0F, 0.0F};
  LOCKSTEP_FIELDS(hit, ally_died, leader_died, kill, shaken_recovery, stable_recovery, retreat,
                  panic)
};

struct ConditionTuning {
  Tunable<float> rests_at{0.8F, 0.1F, 1.0F};      ///< level of any
  Tunable<float> rested{0.5F, 0.0F, 1.0F};        ///< level of all
  Tunable<float> rest{0.05F, 0.001F, 1.0F};       ///< a second that each falls, at rest
  Tunable<float> fade{0.01F, 0.0F, 1.0F};         ///< and otherwise, but for hunger
  Tunable<float> bleeding{1.0F, 0.0F, 10.0F};     ///< for a hit of its whole health
  Tunable<float> radiation{0.5F, 0.0F, 10.0F};    ///< a second, in a hazard
  Tunable<float> hunger{0.001F, 0.0F, 1.0F};      ///< a second
  Tunable<float> stamina{0.04F, 0.0F, 1.0F};      ///< a second, above its usual speed
  Tunable<float> intoxication{0.3F, 0.0F, 1.0F};  ///< for a medkit
  LOCKSTEP_FIELDS(rests_at, rested, rest, fade, bleeding, radiation, hunger, stamina, intoxication)
};

struct CombatTuning {
  Tunable<float> range{8.0F, 2.0F, 100.0F};           ///< m that a soldier closes in to
  Tunable<float> aim_error{5.0F, 0.0F, 45.0F};        ///< degrees; twice that, fully intoxicated
  Tunable<float> shotgun_within{5.0F, 0.0F, 50.0F};   ///< m
  Tunable<float> sniper_beyond{10.0F, 0.0F, 200.0F};  ///< m
  Tunable<float> wounded{0.2F, 0.0F, 0.9F};           ///< share of its health
  Tunable<float> medkit{0.5F, 0.0F, 0.99F};           ///< share under which it heals, when calm
  Tunable<float> grenade_unseen{2.0F, 0.1F, 60.0F};   ///< s
  Tunable<std::int32_t> grenade_foes{2, 1, 4};
  Tunable<float> grenade_near{3.2F, 0.0F, 20.0F};   ///< m
  Tunable<float> grenade_far{10.0F, 1.0F, 20.0F};   ///< m
  Tunable<float> blast_margin{2.0F, 0.0F, 20.0F};   ///< m beyond a grenade's blast that it runs to
  Tunable<float> execution{2.0F, 1.0F, 20.0F};      ///< m from a wounded enemy that it finishes
  Tunable<float> uncloak{3.2F, 1.0F, 20.0F};        ///< m from its prey
  Tunable<float> ability_rest{4.0F, 0.0F, 120.0F};  ///< s between two of a monster's abilities
  Tunable<std::int32_t> gun_rank{2, 1, 11};         ///< from which a soldier has a main weapon
  Tunable<std::int32_t> medkit_rank{2, 1, 11};
  Tunable<std::int32_t> grenade_rank{3, 1, 11};
  LOCKSTEP_FIELDS(range, aim_error, shotgun_within, sniper_beyond, wounded, medkit, grenade_unseen,
                  grenade_foes, grenade_near, grenade_far, blast_margin, execution, uncloak,
                  ability_rest, gun_rank, medkit_rank, grenade_rank)
};

struct CoverTuning {
  Tunable<float> search{16.0F, 1.0F, 200.0F};  ///< m
  Tunable<float> least_score{0.1F, 0.0F, 1.0F};
  Tunable<float> close{8.0F, 1.0F, 200.0F};          ///< m from the soldier
  Tunable<float> far{24.0F, 1.0F, 200.0F};           ///< m from the enemy
  Tunable<float> ambush_near{4.0F, 0.0F, 100.0F};    ///< m from the enemy
  Tunable<float> ambush_far{12.0F, 1.0F, 100.0F};    ///< m
  Tunable<float> ambush_least{60.0F, 0.0F, 180.0F};  ///< degrees round the enemy from the soldier
  Tunable<float> ambush_most{120.0F, 0.0F, 180.0F};  ///< degrees
  Tunable<float> hurt{0.5F, 0.0F, 1.0F};             ///< share of health, for the recommendation
  Tunable<std::int32_t> many{3, 1, 4};               ///< enemies, for the recommendation
  Tunable<float> lock{8.0F, 0.5F, 120.0F};           ///< s
  Tunable<float> retry{2.0F, 0.1F, 60.0F};           ///< s between searches
  Tunable<float> loophole{1.5F, 0.3F, 5.0F};         ///< m to the side
  Tunable<float> least_wait{1.5F, 0.1F, 20.0F};      ///< s
  Tunable<float> most_wait{3.0F, 0.1F, 20.0F};       ///< s
  Tunable<float> peek{0.6F, 0.05F, 10.0F};           ///< s
  Tunable<float> fire{1.2F, 0.05F, 20.0F};           ///< s
  Tunable<float> return_{0.4F, 0.05F, 10.0F};        ///< s
  LOCKSTEP_FIELDS(search, least_score, close, far, ambush_near, ambush_far, ambush_least,
                  ambush_most, hurt, many, lock, retry, loophole, least_wait, most_wait, peek, fire,
                  return_)
};

struct SquadTuning {
  Tunable<float> odds{1.5F, 1.05F, 10.0F};    ///< times as many, to attack or to retreat
  Tunable<float> follow{3.0F, 1.0F, 30.0F};   ///< m from the leader
  Tunable<float> spread{5.0F, 1.0F, 30.0F};   ///< m between members that spread out
  Tunable<float> assault{4.0F, 1.0F, 50.0F};  ///< m that an attack closes in to
  Tunable<float> pack{2.0F, 0.5F, 10.0F};     ///< m between monsters on the hunt
  LOCKSTEP_FIELDS(odds, follow, spread, assault, pack)
};

struct GoapTuning {
  Tunable<std::int32_t> elite_rank{5, 1, 11};
  Tunable<float> critical{0.3F, 0.0F, 0.9F};    ///< share of its health
  Tunable<float> anomaly{3.0F, 0.0F, 50.0F};    ///< m from a hazard that are near
  Tunable<float> replan{5.0F, 0.1F, 120.0F};    ///< s
  Tunable<float> retry{0.5F, 0.05F, 60.0F};     ///< s after an empty plan
  Tunable<std::int32_t> empty_plans{3, 1, 20};  ///< in a row, after which it stops planning
  Tunable<std::int32_t> depth{6, 1, 6};         ///< actions in a plan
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
