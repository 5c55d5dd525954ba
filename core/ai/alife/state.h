#pragma once

// The stored state of the soldiers and the monsters.

#include <vector>

#include "core/ai/alife/commands.h"
#include "core/ai/toolkit/director.h"
#include "core/ai/toolkit/mode.h"
#include "core/ai/toolkit/navigation/walker.h"
#include "core/ai/toolkit/perception/senses.h"
#include "core/ai/toolkit/schedule/routine.h"
#include "core/base/random.h"

namespace lockstep::alife {

LOCKSTEP_ENUM(PeekPhase, approach, wait, peek, fire, return_)

/// A soldier's use of one cover point.
struct CoverUse {
  std::optional<std::uint32_t> point;  ///< index into the level's cover points; none if derived
  CoverPoint place;
  Mode<PeekPhase> phase;
  float wait = 0.0F;  ///< s that it hides before this peek
  Vec2 loophole;
  LOCKSTEP_FIELDS(point, place, phase, wait, loophole)

  /// Returns whether it is running to derived cover, or hiding there. The run can be long, and to
  /// turn back half way is deadly, so neither an order nor panic ends it before the next peek.
  [[nodiscard]] bool is_going_to_ground() const {
    return !point && !phase.is(PeekPhase::peek) && !phase.is(PeekPhase::fire);
  }
};

/// The data of a fighter's current state, which is reset at each change of state.
struct StateData {
  Tick since = 0;
  std::optional<Tick> arrived;  ///< when it reached the state's destination
  EntityId subject{};           ///< the grenade that it runs from
  std::optional<CoverUse> shelter;
  WalkState walk;
  LOCKSTEP_FIELDS(since, arrived, subject, shelter, walk)
};

/// An elite's plan. Goals and actions are indices into the playbook.
struct GoapPlan {
  std::uint8_t goal = 0;
  InlineVector<std::uint8_t, 6> steps;
  Tick due = 0;  ///< when it next plans
  std::uint8_t empty_plans = 0;
  std::uint64_t barred = 0;  ///< a bit for each action that failed since the last periodic plan
  LOCKSTEP_FIELDS(goal, steps, due, empty_plans, barred)
};

struct Suspicion {
  float level = 0.0F;  ///< 0 to 1
  Point3 place;        ///< of the last thing perceived
  LOCKSTEP_FIELDS(level, place)
};

/// The properties of a fighter that never change.
struct FighterIdentity {
  std::optional<Breed> breed;  ///< none for a soldier
  std::uint8_t faction = 0;
  std::uint8_t rank = 1;
  std::optional<std::uint32_t> squad;
  std::uint8_t habits = 0;            ///< a bit for each `Habit`
  std::optional<std::uint8_t> cover;  ///< index of its cover evaluator
  std::vector<Vec2> route;
  LOCKSTEP_FIELDS(breed, faction, rank, squad, habits, cover, route)

  [[nodiscard]] bool has(Habit habit) const { return ((habits >> index_of(habit)) & 1U) != 0; }
};

/// A soldier or a monster.
struct Fighter {
  EntityId id{};
  FighterIdentity is;
  Name state;
  std::optional<Name> forced;
  bool online = true;
  StateData stint;
  std::uint32_t reached = 0;  ///< route points reached so far
  float morale = 0.0F;
  Conditions conditions;
  Suspicion suspicion;
  std::optional<Sighting> enemy;
  bool sees_enemy = false;
  InlineVector<Vec2, 4> foes;  ///< where it last saw enemies, the nearest first
  std::optional<Tick> shot_at;
  Tick staggered_until = 0;
  Tick wounded_after = 0;  ///< cooldowns: the earliest tick of each
  Tick cover_after = 0;
  Tick ability_after = 0;  ///< also of a soldier's next grenade
  std::optional<GoapPlan> agenda;
  std::optional<Routine> rounds;  ///< only with a schedule
  LOCKSTEP_FIELDS(id, is, state, forced, online, stint, reached, morale, conditions, suspicion,
                  enemy, sees_enemy, foes, shot_at, staggered_until, wounded_after, cover_after,
                  ability_after, agenda, rounds)

  [[nodiscard]] bool is_on_schedule() const { return rounds && rounds->hour; }
};

LOCKSTEP_ENUM(SquadOrder, follow, retreat, hold, attack, cover_me, spread_out)

/// Soldiers under one leader, or a pack of monsters.
struct Squad {
  Name name;
  std::uint8_t faction = 0;
  EntityId leader{};  ///< none once all are dead
  SquadOrder order = SquadOrder::follow;
  InlineVector<Sighting, 16> targets;  ///< the enemies that any member has seen
  std::optional<Tick> shot_at;         ///< when a member last was
  LOCKSTEP_FIELDS(name, faction, leader, order, targets, shot_at)
  LOCKSTEP_KEEP_IDS(leader)  // it is chosen anew at every tick
};

struct CoverLock {
  std::optional<std::uint32_t> point;  ///< as in `CoverUse`
  Vec2 at;
  EntityId owner{};
  Tick until = 0;
  LOCKSTEP_FIELDS(point, at, owner, until)
};

struct AlifeState {
  Random random;
  std::vector<Fighter> fighters;  ///< in the order of their ids
  std::vector<Squad> squads;
  std::vector<CoverLock> locks;
  std::vector<EntityId> eaten;
  LOCKSTEP_FIELDS(random, fighters, squads, locks, eaten)
};

}  // namespace lockstep::alife
