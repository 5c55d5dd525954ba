#include "core/ai/alife/arms.h"

#include "core/ai/alife/moves.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/sim/combat/raycast.h"

namespace lockstep {

std::vector<ItemStack> loadout_of(std::uint8_t rank, Item preferred, const CombatTuning& tuning) {
  std::vector<ItemStack> loadout{{Item::pistol, Give::full_stack}};
  const auto issue = [&](Item item, std::int32_t from_rank) {
    if (rank >= from_rank) {
      loadout.push_back({item, Give::full_stack});
    }
  };
  issue(preferred, tuning.gun_rank);
  issue(Item::medkit, tuning.medkit_rank);
  issue(Item::grenade, tuning.grenade_rank);
  return loadout;
}

Item best_gun(const Mind& mind, float distance) {
  using enum Item;
  const CombatTuning& tuning = mind.tuning().combat;
  const Item first = distance <= tuning.shotgun_within  ? shotgun
                     : distance >= tuning.sniper_beyond ? sniper
                                                        : rifle;
  for (const Item gun : {first, rifle, pistol, shotgun, sniper}) {
    if (mind.has_item(gun)) {
      return gun;
    }
  }
  return fists;
}

bool is_comrade_in_line(const Mind& mind, const Input& aimed, float reach) {
  return is_friend_in_line(mind.sim(), mind.body, aimed, reach, [&](EntityId id) {
    const Fighter* other = find_by_id(mind.field.state.fighters, id);
    return other != nullptr && other->is.faction == mind.self.is.faction;
  });
}

Input attacking(const Mind& mind, Input input) {
  const Fighter& self = mind.self;
  const Sim& sim = mind.sim();
  if (!self.enemy) {
    return input;
  }
  const float away = distance(mind.here(), self.enemy->place.at);
  const Item held = select_weapon(input, mind.body, best_gun(mind, away));
  if (!self.sees_enemy) {
    return facing(mind, self.enemy->place.at, input);
  }
  const Point3 mark = centre_position(sim, *sim.character(self.enemy->who));
  const float reach = self.is.breed ? sim.weapon_of(mind.body).reach : sim.spec(held).reach;
  const bool is_ready = away <= reach && is_ready_to_fire(sim, mind.body);
  const float error =
      from_degrees(mind.tuning().combat.aim_error) * (1.0F + self.conditions.intoxication);
  aim_at(input, sim, mind.body, mark,
         is_ready && held != Item::fists ? mind.field.state.random.between(-error, error) : 0.0F);
  input.fire = is_ready && !is_comrade_in_line(mind, input, reach);
  return input;
}

Input healing(const Mind& mind) {
  Input input;
  input.fire = select_weapon(input, mind.body, Item::medkit) == Item::medkit;
  return input;
}

}  // namespace lockstep
