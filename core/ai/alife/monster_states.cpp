// How a monster fights.

#include "core/ai/alife/arms.h"
#include "core/ai/alife/moves.h"
#include "core/ai/alife/states.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/ai/toolkit/navigation/steering.h"

namespace lockstep::act {
namespace {

float claws_reach(const Mind& mind) { return mind.sim().weapon_of(mind.body).reach; }

/// The state of its ability, if its prey is at the distance for that, and its pack not in the way.
Name opening_for_ability(const Mind& mind, float away) {
  const AbilityTuning& abilities = mind.sim().tuning().abilities;
  const CombatTuning& tuning = mind.tuning().combat;
  const auto between = [&](float least, float most, Name state) {
    return away > least && away <= most ? state : Name{};
  };
  const auto rush = [&](float most, Name state) {
    const bool is_open = away > claws_reach(mind) && away <= most &&
                         !is_comrade_in_line(mind, facing(mind, mind.self.enemy->place.at), away);
    return is_open ? state : Name{};
  };
  switch (mind.body.traits.ability) {
    case Ability::charge: return rush(tuning.range, "charge");
    case Ability::stalk: return between(tuning.uncloak, float_max, "stalk");
    case Ability::leap: return rush(abilities.leap_reach, "leap");
    case Ability::psi: return between(claws_reach(mind), abilities.psi_reach, "psi_attack");
    default: return {};
  }
}

/// The simulation ends an ability when it is done, or when a blow breaks it.
bool is_ability_over(const Mind& mind) {
  return !mind.self.enemy || (mind.now() > mind.self.stint.since && !mind.body.foot->feat);
}

StateStep rest_from_ability(const Mind& mind) {
  mind.self.ability_after = mind.now() + to_ticks(mind.tuning().combat.ability_rest);
  return {.next = mind.self.enemy ? "combat" : "idle"};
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
StateStep maul(const Mind& mind) {
  const Fighter& self = mind.self;
  if (!self.enemy) {
    return carry_on(mind);
  }
  const float away = distance(mind.here(), self.enemy->place.at);
  if (self.sees_enemy && mind.now() >= self.ability_after) {
    if (const Name ability = opening_for_ability(mind, away); ability != Name{}) {
      return {.next = ability};
    }
  }
  const Vec2 room = self.is.squad ? room_in_squad(mind, mind.tuning().squads.pack) : Vec2{};
  const bool in_reach = away <= 0.8F * claws_reach(mind);
  if (in_reach || (self.sees_enemy && room != Vec2{})) {
    const Vec2 toward = in_reach ? Vec2{} : seek(mind.here(), self.enemy->place.at);
    return {attacking(mind, go_along(mind, toward + room, 1.0F))};
  }
  return {attacking(mind, go_to(mind, self.enemy->place, 1.0F, self.enemy->who))};
}

StateStep stalk(const Mind& mind) {
  if (is_ability_over(mind) || !mind.is_engaged() ||
      within(mind.here(), mind.self.enemy->place.at, mind.tuning().combat.uncloak)) {
    return rest_from_ability(mind);
  }
  const Sighting& prey = *mind.self.enemy;
  Input input =
      facing(mind, prey.place.at, go_to(mind, prey.place, mind.tuning().pace.stalk, prey.who));
  input.action = Action::ability;
  return {input};
}

/// It faces its prey through the wind-up. The stick makes a leap end just short of the prey.
StateStep use_ability(const Mind& mind) {
  if (is_ability_over(mind)) {
    return rest_from_ability(mind);
  }
  const Vec2 prey = mind.self.enemy->place.at;
  const float span = distance(mind.here(), prey) - 0.6F * claws_reach(mind);
  return {facing(mind, prey,
                 {.throttle = to_axis(max(span, 0.0F) / mind.sim().tuning().abilities.leap_reach),
                  .action = Action::ability})};
}

}  // namespace lockstep::act
