#include "core/ai/alife/brain/rules.h"

#include "core/ai/alife/brain/perception.h"
#include "core/ai/alife/brain/weapons.h"

namespace lockstep::alife::rules {
namespace {

/// A monster cannot outrun a bullet, so one that has closed with a shooter fights on.
bool is_at_bay(const FighterContext& context) {
  const Fighter& self = context.self;
  return self.is.breed && context.is_engaged() && context.is_under_fire() &&
         within(context.here(), self.enemy->place.at, context.tuning().combat.range);
}

}  // namespace

Name wounded(const FighterContext& context) {
  return context.health_share() <= context.tuning().combat.wounded &&
                 context.now() >= context.self.wounded_after && !is_at_bay(context)
             ? "wounded"
             : Name{};
}

Name no_ammunition(const FighterContext& context) {
  return !context.self.is.breed && context.is_engaged() && !has_ammunition(context) ? "retreat"
                                                                                    : Name{};
}

Name grenade_danger(const FighterContext& context) {
  return grenade_near(context) != nullptr ? "evade_grenade" : Name{};
}

Name panic(const FighterContext& context) {
  const std::optional<CoverUse>& shelter = context.self.stint.shelter;
  return context.is_panicked() && context.is_engaged() && !is_at_bay(context) &&
                 !(shelter && shelter->is_going_to_ground())
             ? "flee"
             : Name{};
}

Name morale(const FighterContext& context) {
  if (const Name state = panic(context); state != Name{}) {
    return state;
  }
  return !context.self.is.breed && context.self.morale <= context.tuning().morale.retreat &&
                 context.is_engaged() && !context.self.stint.shelter
             ? "retreat"
             : Name{};
}

Name squad_retreat(const FighterContext& context) {
  return context.is_ordered(SquadOrder::retreat) && context.self.enemy &&
                 !context.self.stint.shelter
             ? "retreat"
             : Name{};
}

Name grenade(const FighterContext& context) {
  const Fighter& self = context.self;
  const CombatTuning& tuning = context.tuning().combat;
  if (!context.is_engaged() || context.now() < self.ability_after ||
      !context.has_item(Item::grenade) || self.stint.shelter ||
      std::ssize(self.foes) < tuning.grenade_foes) {
    return {};
  }
  const float away = distance(context.here(), self.enemy->place.at);
  return context.now() - self.enemy->when >= to_ticks(tuning.grenade_unseen) &&
                 away >= tuning.grenade_near && away <= tuning.grenade_far
             ? "grenade"
             : Name{};
}

Name search(const FighterContext& context) {
  return context.self.state == Name{"combat"} && context.self.enemy && !context.is_engaged()
             ? "search"
             : Name{};
}

}  // namespace lockstep::alife::rules
