// The states that get a fighter out of danger.

#include "core/ai/alife/brain/movement.h"
#include "core/ai/alife/brain/perception.h"
#include "core/ai/alife/brain/weapons.h"
#include "core/ai/alife/states/states.h"

namespace lockstep::alife::states {
namespace {

/// Nowhere is far enough while the enemy that shoots at it is in sight.
bool is_far_enough(const FighterContext& context) {
  return !within(context.here(), threat_of(context).at, context.tuning().pace.flee_to) &&
         !(context.self.sees_enemy && context.is_under_fire());
}

}  // namespace

/// Backs away while firing. A soldier that is only shaken makes for cover instead, if there is any.
StateStep retreat(const FighterContext& context) {
  if (context.has_lasted(context.tuning().timers.retreat)) {
    return resume(context);
  }
  if (context.is_engaged() && has_ammunition(context) && !context.is_ordered(SquadOrder::retreat) &&
      finds_cover(context)) {
    return {.next = "take_cover"};
  }
  const NoGoZone* hazard =
      hazard_at(context.sim().world().level, context.here(), context.tuning().goap.anomaly);
  if (hazard != nullptr && !context.self.enemy) {
    return {run_from(context, hazard->at, 1.0F)};
  }
  const float pace = is_enemy_a_monster(context) && can_hit_enemy(context)
                         ? context.tuning().pace.back_away.value
                         : 1.0F;
  const Vec2 threat = threat_of(context).at;
  const Input away = is_far_enough(context) ? Input{} : run_from(context, threat, pace);
  return {attack_input(context, context.is_under_fire() ? facing(context, threat, away) : away)};
}

StateStep flee(const FighterContext& context) {
  if ((is_far_enough(context) && !context.is_engaged()) ||
      context.has_lasted(context.tuning().timers.retreat)) {
    return resume(context);
  }
  return {is_far_enough(context)
              ? Input{}
              : run_from(context, threat_of(context).at, context.tuning().pace.flee)};
}

/// Runs out of the blast radius, and waits there until the grenade has exploded.
StateStep evade_grenade(const FighterContext& context) {
  StateData& stint = context.self.stint;
  if (const Grenade* near = grenade_near(context)) {
    stint.subject = near->id;
    return {run_from(context, near->place.at, context.tuning().pace.flee)};
  }
  return find_by_id(context.sim().state().grenades, stint.subject) != nullptr
             ? StateStep{attack_input(context)}
             : resume(context);
}

/// Uses a medkit if it has one. Otherwise it crawls away from its enemy and waits for help.
StateStep wounded(const FighterContext& context) {
  const AlifeTuning& tuning = context.tuning();
  const bool is_stuck = context.has_lasted(tuning.timers.wounded);
  const float limit = context.self.agenda ? max(tuning.goap.critical, tuning.combat.wounded)
                                          : tuning.combat.wounded.value;
  if (is_stuck || context.health_share() > limit) {
    context.self.wounded_after = context.now() + to_ticks(tuning.timers.wounded_again);
    return is_stuck ? StateStep{.next = "flee"} : resume(context);
  }
  if (context.has_item(Item::medkit)) {
    return {heal_input(context)};
  }
  return {context.self.enemy && !is_far_enough(context)
              ? run_from(context, threat_of(context).at, tuning.pace.crawl)
              : Input{}};
}

}  // namespace lockstep::alife::states
