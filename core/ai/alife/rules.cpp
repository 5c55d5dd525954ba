#include "core/ai/alife/rules.h"

#include "core/ai/alife/arms.h"
#include "core/ai/alife/perception.h"

namespace lockstep::rule {

Name wounded(const Mind& mind) {
  return mind.health_share() <= mind.tuning().combat.wounded &&
                 mind.now() >= mind.self.wounded_after
             ? "wounded"
             : Name{};
}

Name no_ammunition(const Mind& mind) {
  return !mind.self.is.breed && mind.is_engaged() && !has_ammunition(mind) ? "retreat" : Name{};
}

Name grenade_danger(const Mind& mind) {
  return grenade_near(mind) != nullptr ? "evade_grenade" : Name{};
}

Name panic(const Mind& mind) { return mind.is_panicked() && mind.is_engaged() ? "flee" : Name{}; }

Name morale(const Mind& mind) {
  if (const Name state = panic(mind); state != Name{}) {
    return state;
  }
  return !mind.self.is.breed && mind.self.morale <= mind.tuning().morale.retreat &&
                 mind.is_engaged()
             ? "retreat"
             : Name{};
}

Name squad_retreat(const Mind& mind) {
  return mind.is_ordered(SquadOrder::retreat) && mind.self.enemy ? "retreat" : Name{};
}

Name grenade(const Mind& mind) {
  const Fighter& self = mind.self;
  const CombatTuning& tuning = mind.tuning().combat;
  if (!mind.is_engaged() || mind.now() < self.ability_after || !mind.has_item(Item::grenade) ||
      self.stint.shelter || std::ssize(self.foes) < tuning.grenade_foes) {
    return {};
  }
  const float away = distance(mind.here(), self.enemy->place.at);
  return mind.now() - self.enemy->when >= to_ticks(tuning.grenade_unseen) &&
                 away >= tuning.grenade_near && away <= tuning.grenade_far
             ? "grenade"
             : Name{};
}

Name search(const Mind& mind) {
  return mind.self.state == Name{"combat"} && mind.self.enemy && !mind.is_engaged() ? "search"
                                                                                    : Name{};
}

}  // namespace lockstep::rule
