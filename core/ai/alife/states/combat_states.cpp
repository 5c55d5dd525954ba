// The states of a soldier that fights in the open.

#include "core/ai/alife/brain/cover.h"
#include "core/ai/alife/brain/movement.h"
#include "core/ai/alife/brain/perception.h"
#include "core/ai/alife/brain/weapons.h"
#include "core/ai/alife/states/states.h"
#include "core/ai/toolkit/combat/aiming.h"

namespace lockstep::alife::states {
namespace {

/// Returns whether a soldier may seek cover by itself. An elite's plan decides that instead, and
/// under `cover_me` only the leader takes cover.
bool may_take_cover(const FighterContext& context) {
  const Fighter& self = context.self;
  const bool covers_leader =
      context.is_ordered(SquadOrder::cover_me) && context.squad()->leader != self.id;
  return (!self.agenda || self.agenda->steps.empty()) && !covers_leader &&
         !context.is_ordered(SquadOrder::attack) && context.now() >= self.cover_after;
}

Input take_position(const FighterContext& context) {
  const AlifeTuning& tuning = context.tuning();
  const Sighting& enemy = *context.self.enemy;
  const bool stays =
      context.is_ordered(SquadOrder::hold) || context.is_ordered(SquadOrder::cover_me);
  const float range =
      context.is_ordered(SquadOrder::attack) ? tuning.squads.assault : tuning.combat.range;
  if (stays && (!context.self.sees_enemy || can_hit_enemy(context))) {
    return {};
  }
  if (!within(context.here(), enemy.place.at, range)) {
    return go_to(context, enemy.place, 1.0F, enemy.who);
  }
  return context.is_ordered(SquadOrder::spread_out)
             ? go_along(context, squad_separation(context, tuning.squads.spread), 1.0F)
             : Input{};
}

}  // namespace

bool finds_cover(const FighterContext& context) {
  if (!may_take_cover(context)) {
    return false;
  }
  context.self.cover_after = context.now() + to_ticks(context.tuning().cover.retry);
  return find_cover(context).has_value();
}

StateStep combat(const FighterContext& context) {
  Fighter& self = context.self;
  if (!self.enemy) {
    return resume(context);
  }
  if (self.is.has(Habit::kill_wounded) && self.sees_enemy && self.foes.size() <= 1 &&
      is_enemy_wounded(context)) {
    return {.next = "kill_wounded"};
  }
  if (finds_cover(context)) {
    return {.next = "take_cover"};
  }
  return {attack_input(context, take_position(context))};
}

StateStep kill_wounded(const FighterContext& context) {
  if (context.self.enemy && !context.is_engaged()) {
    return {.next = "search"};
  }
  if (!is_enemy_wounded(context) || context.self.foes.size() > 1) {
    return resume(context);
  }
  const Sighting& enemy = *context.self.enemy;
  const bool close = within(context.here(), enemy.place.at, context.tuning().combat.execution);
  Input input =
      attack_input(context, close ? Input{} : go_to(context, enemy.place, 1.0F, enemy.who));
  const bool ready =
      (close || context.self.stint.arrived) && context.stay_for(context.tuning().timers.execution);
  input.fire = input.fire && ready;
  return {input};
}

StateStep grenade(const FighterContext& context) {
  if (!context.has_item(Item::grenade) || context.self.stint.arrived) {
    return {.next = context.self.enemy ? "combat" : "idle"};
  }
  Input input;
  select_weapon(input, context.body, Item::grenade);
  aim_at(input, context.sim(), context.body, threat_of(context));
  input.fire = context.has_lasted(context.tuning().timers.grenade) &&
               is_ready_to_fire(context.sim(), context.body);
  if (input.fire) {
    context.self.stint.arrived = context.now();
    context.self.ability_after = context.now() + to_ticks(context.sim().tuning().harm.fuse);
  }
  return {input};
}

}  // namespace lockstep::alife::states
