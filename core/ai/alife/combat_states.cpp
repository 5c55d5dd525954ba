// How a soldier fights in the open.

#include "core/ai/alife/arms.h"
#include "core/ai/alife/cover.h"
#include "core/ai/alife/moves.h"
#include "core/ai/alife/perception.h"
#include "core/ai/alife/states.h"
#include "core/ai/toolkit/combat/aiming.h"

namespace lockstep::act {
namespace {

/// An elite's plan says when it takes cover. Under `cover_me` the leader has it, and the rest fire.
bool may_take_cover(const Mind& mind) {
  const Fighter& self = mind.self;
  const bool covers_leader =
      mind.is_ordered(SquadOrder::cover_me) && mind.squad()->leader != self.id;
  return (!self.agenda || self.agenda->steps.empty()) && !covers_leader &&
         !mind.is_ordered(SquadOrder::attack) && mind.now() >= self.cover_after;
}

Input take_position(const Mind& mind) {
  const AlifeTuning& tuning = mind.tuning();
  const Sighting& enemy = *mind.self.enemy;
  const bool stays = mind.is_ordered(SquadOrder::hold) || mind.is_ordered(SquadOrder::cover_me);
  const float range =
      mind.is_ordered(SquadOrder::attack) ? tuning.squads.assault : tuning.combat.range;
  if (stays) {
    return {};
  }
  if (!within(mind.here(), enemy.place.at, range)) {
    return go_to(mind, enemy.place, 1.0F, enemy.who);
  }
  return mind.is_ordered(SquadOrder::spread_out)
             ? go_along(mind, room_in_squad(mind, tuning.squads.spread), 1.0F)
             : Input{};
}

}  // namespace

StateStep combat(const Mind& mind) {
  Fighter& self = mind.self;
  if (!self.enemy) {
    return carry_on(mind);
  }
  if (self.is.has(Habit::kill_wounded) && self.sees_enemy && self.foes.size() <= 1 &&
      is_enemy_wounded(mind)) {
    return {.next = "kill_wounded"};
  }
  if (may_take_cover(mind)) {
    self.cover_after = mind.now() + to_ticks(mind.tuning().cover.retry);
    if (find_cover(mind)) {
      return {.next = "take_cover"};
    }
  }
  return {attacking(mind, take_position(mind))};
}

StateStep kill_wounded(const Mind& mind) {
  if (!mind.is_engaged() || !is_enemy_wounded(mind) || mind.self.foes.size() > 1) {
    return carry_on(mind);
  }
  const Sighting& enemy = *mind.self.enemy;
  const bool close = within(mind.here(), enemy.place.at, mind.tuning().combat.execution);
  Input input = attacking(mind, close ? Input{} : go_to(mind, enemy.place, 1.0F, enemy.who));
  const bool ready =
      (close || mind.self.stint.arrived) && mind.stay_for(mind.tuning().timers.execution);
  input.fire = input.fire && ready;
  return {input};
}

StateStep grenade(const Mind& mind) {
  if (!mind.has_item(Item::grenade) || mind.self.stint.arrived) {
    return {.next = mind.self.enemy ? "combat" : "idle"};
  }
  Input input;
  select_weapon(input, mind.body, Item::grenade);
  aim_at(input, mind.sim(), mind.body, threat_of(mind));
  input.fire =
      mind.has_lasted(mind.tuning().timers.grenade) && is_ready_to_fire(mind.sim(), mind.body);
  if (input.fire) {
    mind.self.stint.arrived = mind.now();
    mind.self.ability_after = mind.now() + to_ticks(mind.sim().tuning().harm.fuse);
  }
  return {input};
}

}  // namespace lockstep::act
