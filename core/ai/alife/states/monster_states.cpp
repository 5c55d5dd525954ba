// The combat states of a monster.

#include "core/ai/alife/brain/movement.h"
#include "core/ai/alife/brain/weapons.h"
#include "core/ai/alife/states/states.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/steering.h"

namespace lockstep::alife::states {
namespace {

float claws_reach(const FighterContext& context) {
  return context.sim().weapon_of(context.body).reach;
}

/// Returns the state of its ability if the prey is at the right distance and its pack is not in the
/// way, or else an empty name.
Name ready_ability_state(const FighterContext& context, float away) {
  const AbilityTuning& abilities = context.sim().tuning().abilities;
  const CombatTuning& tuning = context.tuning().combat;
  const auto between = [&](float min_range, float max_range, Name state) {
    return away > min_range && away <= max_range ? state : Name{};
  };
  const auto rush = [&](float max_range, Name state) {
    const bool is_open =
        away > claws_reach(context) && away <= max_range &&
        !is_ally_in_line(context, facing(context, context.self.enemy->place.at), away);
    return is_open ? state : Name{};
  };
  switch (context.body.traits.ability) {
    case Ability::charge: return rush(tuning.range, "charge");
    case Ability::stalk: return between(tuning.uncloak, float_max, "stalk");
    case Ability::leap: return rush(abilities.leap_reach, "leap");
    case Ability::psi: return between(claws_reach(context), abilities.psi_reach, "psi_attack");
    default: return {};
  }
}

/// The simulation ends an ability when it completes, or when a hit interrupts it.
bool is_ability_over(const FighterContext& context) {
  return !context.self.enemy ||
         (context.now() > context.self.stint.since && !context.body.foot->feat);
}

StateStep rest_from_ability(const FighterContext& context) {
  context.self.ability_after = context.now() + to_ticks(context.tuning().combat.ability_rest);
  return {.next = context.self.enemy ? "combat" : "idle"};
}

}  // namespace

Ability ability_of(Breed breed) {
  switch (breed) {
    case Breed::boar: return Ability::charge;
    case Breed::bloodsucker: return Ability::stalk;
    case Breed::snork: return Ability::leap;
    case Breed::controller: return Ability::psi;
    default: return Ability::none;
  }
}

/// A pack keeps apart as it closes in, and so comes from several sides.
StateStep monster_combat(const FighterContext& context) {
  const Fighter& self = context.self;
  if (!self.enemy) {
    return resume(context);
  }
  const float away = distance(context.here(), self.enemy->place.at);
  if (self.sees_enemy && context.now() >= self.ability_after) {
    if (const Name ability = ready_ability_state(context, away); ability != Name{}) {
      return {.next = ability};
    }
  }
  const Vec2 room =
      self.is.squad ? squad_separation(context, context.tuning().squads.pack) : Vec2{};
  const bool in_reach = away <= 0.8F * claws_reach(context);
  if (in_reach || (self.sees_enemy && room != Vec2{})) {
    const Vec2 toward = in_reach ? Vec2{} : seek(context.here(), self.enemy->place.at);
    return {attack_input(context, go_along(context, toward + room, 1.0F))};
  }
  return {attack_input(context, go_to(context, self.enemy->place, 1.0F, self.enemy->who))};
}

StateStep stalk(const FighterContext& context) {
  if (is_ability_over(context) || !context.is_engaged() ||
      within(context.here(), context.self.enemy->place.at, context.tuning().combat.uncloak)) {
    return rest_from_ability(context);
  }
  const Sighting& prey = *context.self.enemy;
  Input input = facing(context, prey.place.at,
                       go_to(context, prey.place, context.tuning().pace.stalk, prey.who));
  input.action = Action::ability;
  return {input};
}

/// Faces the prey through the wind-up. The stick's length makes a leap end just short of the prey.
StateStep use_ability(const FighterContext& context) {
  if (is_ability_over(context)) {
    return rest_from_ability(context);
  }
  const Vec2 prey = context.self.enemy->place.at;
  const float span = distance(context.here(), prey) - 0.6F * claws_reach(context);
  return {
      facing(context, prey,
             {.throttle = to_axis(max(span, 0.0F) / context.sim().tuning().abilities.leap_reach),
              .action = Action::ability})};
}

}  // namespace lockstep::alife::states
