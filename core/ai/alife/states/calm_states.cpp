// The states of a fighter that has no enemy.

#include "core/ai/alife/brain/morale.h"
#include "core/ai/alife/brain/movement.h"
#include "core/ai/alife/brain/weapons.h"
#include "core/ai/alife/squads.h"
#include "core/ai/alife/states/states.h"

namespace lockstep::alife::states {
namespace {

/// Returns the nearest character on foot within hearing range that `fits`, or null.
template <class Fits>
const Character* nearest_that(const FighterContext& context, Fits&& fits) {
  float best_so_far = context.tuning().senses.hearing;
  const Character* nearest = nullptr;
  context.sim().on_foot_near(
      bounds_around(context.here(), best_so_far), [&](const Character& other) {
        const float away = distance(other.foot->position, context.here());
        if (other.id != context.self.id && away < best_so_far && fits(other)) {
          best_so_far = away;
          nearest = &other;
        }
      });
  return nearest;
}

const Character* ally_in_need(const FighterContext& context) {
  const auto needs_help = [&](const Character& other) {
    const Fighter* ally = find_by_id(context.shared.state.fighters, other.id);
    return ally != nullptr && ally->is.faction == context.self.is.faction && !other.is_dead() &&
           ally->state == Name{"wounded"};
  };
  return context.has_item(Item::medkit) ? nearest_that(context, needs_help) : nullptr;
}

const Character* corpse_to_eat(const FighterContext& context) {
  return nearest_that(context, [&](const Character& other) {
    return other.is_dead() && other.species != Species::monster &&
           std::ranges::count(context.shared.state.eaten, other.id) == 0;
  });
}

bool wants_a_medkit(const FighterContext& context) {
  return context.health_share() < context.tuning().combat.medkit && context.has_item(Item::medkit);
}

/// Returns the state that should interrupt idling or patrolling, or an empty name.
Name need_of(const FighterContext& context) {
  const Fighter& self = context.self;
  const float limit = context.tuning().conditions.rests_at;
  if (self.is.has(Habit::help_wounded) && ally_in_need(context) != nullptr) {
    return "help_wounded";
  }
  if (self.is.has(Habit::eat_corpse) && self.conditions.hunger >= limit &&
      corpse_to_eat(context) != nullptr) {
    return "eat_corpse";
  }
  if (self.conditions.stamina >= limit) {
    return "sleep";
  }
  return worst_of(self.conditions) >= limit || wants_a_medkit(context) ? "camp" : Name{};
}

}  // namespace

StateStep dead(const FighterContext& /*mind*/) {
  return {.next = "idle"};
}  // only a revived fighter runs this

StateStep idle(const FighterContext& context) {
  const Name need = need_of(context);
  const bool has_somewhere_to_be = context.self.is_on_schedule() ||
                                   !context.self.is.route.empty() || leader_of(context) != nullptr;
  return {.next = need == Name{} && has_somewhere_to_be ? "patrol" : need};
}

StateStep patrol(const FighterContext& context) {
  Fighter& self = context.self;
  const AlifeTuning& tuning = context.tuning();
  if (const Name need = need_of(context); need != Name{}) {
    return {.next = need};
  }
  if (self.is_on_schedule()) {
    return {follow_routine(*self.rounds, self.stint.walk, context.body, context.shared.rounds,
                           context.shared.nav, context.zones())};
  }
  if (const Character* leader = leader_of(context)) {
    const float behind = distance(context.here(), leader->foot->position) / tuning.squads.follow;
    return {behind > 1.0F ? go_to(context, leader->foot->feet(),
                                  min(tuning.pace.stroll * behind, 1.0F), leader->id)
                          : go_along(context, squad_separation(context, tuning.squads.pack),
                                     tuning.pace.stroll)};
  }
  if (self.is.route.empty()) {
    return {.next = "idle"};
  }
  const Point3 next{self.is.route[self.reached % self.is.route.size()], context.body.foot->y};
  if (has_reached(context, next.at) || self.stint.walk.is_cut_off_from(next) ||
      is_in_avoided_zone(context, next.at)) {
    ++self.reached;
    return {};
  }
  return {go_to(context, next, tuning.pace.stroll)};
}

StateStep camp(const FighterContext& context) {
  return wants_a_medkit(context) ? StateStep{heal_input(context)} : rest(context);
}

StateStep rest(const FighterContext& context) {
  const bool rested = worst_of(context.self.conditions) <= context.tuning().conditions.rested &&
                      context.has_lasted(context.tuning().timers.rest);
  return {.next = rested ? "idle" : Name{}};
}

StateStep help_wounded(const FighterContext& context) {
  const Character* ally = ally_in_need(context);
  if (ally == nullptr) {
    return resume(context);
  }
  if (within(context.here(), ally->foot->position, 0.8F * context.sim().tuning().foot.hand_reach)) {
    return {facing(context, ally->foot->position, {.action = Action::aid})};
  }
  return {go_to(context, ally->foot->feet(), 1.0F, ally->id)};
}

StateStep eat_corpse(const FighterContext& context) {
  const Character* corpse = corpse_to_eat(context);
  if (corpse == nullptr) {
    return resume(context);
  }
  if (!has_reached(context, corpse->foot->position)) {
    return {go_to(context, corpse->foot->feet(), context.tuning().pace.stroll, corpse->id)};
  }
  if (!context.stay_for(context.tuning().timers.meal)) {
    return {};
  }
  context.shared.state.eaten.push_back(corpse->id);
  context.self.conditions.hunger = 0.0F;
  return resume(context);
}

}  // namespace lockstep::alife::states
