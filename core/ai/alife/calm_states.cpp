// What a fighter does with no enemy about.

#include "core/ai/alife/arms.h"
#include "core/ai/alife/mood.h"
#include "core/ai/alife/moves.h"
#include "core/ai/alife/squads.h"
#include "core/ai/alife/states.h"

namespace lockstep::act {
namespace {

/// The nearest on foot within its hearing that `fits`, or null.
template <class Fits>
const Character* nearest_that(const Mind& mind, Fits&& fits) {
  float least = mind.tuning().senses.hearing;
  const Character* nearest = nullptr;
  mind.sim().on_foot_near(bounds_around(mind.here(), least), [&](const Character& other) {
    const float away = distance(other.foot->position, mind.here());
    if (other.id != mind.self.id && away < least && fits(other)) {
      least = away;
      nearest = &other;
    }
  });
  return nearest;
}

const Character* ally_in_need(const Mind& mind) {
  const auto needs_help = [&](const Character& other) {
    const Fighter* ally = find_by_id(mind.field.state.fighters, other.id);
    return ally != nullptr && ally->is.faction == mind.self.is.faction && !other.is_dead() &&
           ally->state == Name{"wounded"};
  };
  return mind.has_item(Item::medkit) ? nearest_that(mind, needs_help) : nullptr;
}

const Character* corpse_to_eat(const Mind& mind) {
  return nearest_that(mind, [&](const Character& other) {
    return other.is_dead() && other.species != Species::monster &&
           std::ranges::count(mind.field.state.eaten, other.id) == 0;
  });
}

bool wants_a_medkit(const Mind& mind) {
  return mind.health_share() < mind.tuning().combat.medkit && mind.has_item(Item::medkit);
}

/// What takes it from its post or its patrol, if anything does.
Name need_of(const Mind& mind) {
  const Fighter& self = mind.self;
  const float limit = mind.tuning().conditions.rests_at;
  if (self.is.has(Habit::help_wounded) && ally_in_need(mind) != nullptr) {
    return "help_wounded";
  }
  if (self.is.has(Habit::eat_corpse) && self.conditions.hunger >= limit &&
      corpse_to_eat(mind) != nullptr) {
    return "eat_corpse";
  }
  if (self.conditions.stamina >= limit) {
    return "sleep";
  }
  return worst_of(self.conditions) >= limit || wants_a_medkit(mind) ? "camp" : Name{};
}

}  // namespace

StateStep dead(const Mind& /*mind*/) { return {.next = "idle"}; }  // only the revived get here

StateStep idle(const Mind& mind) {
  const Name need = need_of(mind);
  const bool has_somewhere_to_be = !mind.self.is.route.empty() || leader_of(mind) != nullptr;
  return {.next = need == Name{} && has_somewhere_to_be ? "patrol" : need};
}

StateStep patrol(const Mind& mind) {
  Fighter& self = mind.self;
  const AlifeTuning& tuning = mind.tuning();
  if (const Name need = need_of(mind); need != Name{}) {
    return {.next = need};
  }
  if (const Character* leader = leader_of(mind)) {
    const float behind = distance(mind.here(), leader->foot->position) / tuning.squads.follow;
    return {
        behind > 1.0F
            ? go_to(mind, leader->foot->feet(), min(tuning.pace.stroll * behind, 1.0F), leader->id)
            : go_along(mind, room_in_squad(mind, tuning.squads.pack), tuning.pace.stroll)};
  }
  if (self.is.route.empty()) {
    return {.next = "idle"};
  }
  const Point3 next{self.is.route[self.reached % self.is.route.size()], mind.body.foot->y};
  if (has_reached(mind, next.at) || self.stint.walk.is_cut_off_from(next) ||
      is_shunned(mind, next.at)) {
    ++self.reached;
    return {};
  }
  return {go_to(mind, next, tuning.pace.stroll)};
}

StateStep camp(const Mind& mind) {
  return wants_a_medkit(mind) ? StateStep{healing(mind)} : rest(mind);
}

StateStep rest(const Mind& mind) {
  const bool rested = worst_of(mind.self.conditions) <= mind.tuning().conditions.rested &&
                      mind.has_lasted(mind.tuning().timers.rest);
  return {.next = rested ? "idle" : Name{}};
}

StateStep help_wounded(const Mind& mind) {
  const Character* ally = ally_in_need(mind);
  if (ally == nullptr) {
    return carry_on(mind);
  }
  if (within(mind.here(), ally->foot->position, 0.8F * mind.sim().tuning().foot.hand_reach)) {
    return {facing(mind, ally->foot->position, {.action = Action::aid})};
  }
  return {go_to(mind, ally->foot->feet(), 1.0F, ally->id)};
}

StateStep eat_corpse(const Mind& mind) {
  const Character* corpse = corpse_to_eat(mind);
  if (corpse == nullptr) {
    return carry_on(mind);
  }
  if (!has_reached(mind, corpse->foot->position)) {
    return {go_to(mind, corpse->foot->feet(), mind.tuning().pace.stroll, corpse->id)};
  }
  if (!mind.stay_for(mind.tuning().timers.meal)) {
    return {};
  }
  mind.field.state.eaten.push_back(corpse->id);
  mind.self.conditions.hunger = 0.0F;
  return carry_on(mind);
}

}  // namespace lockstep::act
