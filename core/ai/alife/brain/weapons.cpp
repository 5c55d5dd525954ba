#include "core/ai/alife/brain/weapons.h"

#include "core/ai/alife/brain/movement.h"
#include "core/ai/toolkit/combat/aiming.h"
#include "core/sim/combat/raycast.h"

namespace lockstep::alife {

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

Item best_gun(const FighterContext& context, float distance) {
  using enum Item;
  const CombatTuning& tuning = context.tuning().combat;
  const Item first = distance <= tuning.shotgun_within  ? shotgun
                     : distance >= tuning.sniper_beyond ? sniper
                                                        : rifle;
  for (const Item gun : {first, rifle, pistol, shotgun, sniper}) {
    if (context.has_item(gun)) {
      return gun;
    }
  }
  return fists;
}

bool can_hit_enemy(const FighterContext& context) {
  if (!context.self.sees_enemy) {
    return false;
  }
  const float away = distance(context.here(), context.self.enemy->place.at);
  return away <= context.sim().spec(best_gun(context, away)).reach;
}

bool is_ally_in_line(const FighterContext& context, const Input& aimed, float reach) {
  return is_friend_in_line(context.sim(), context.body, aimed, reach, [&](EntityId id) {
    const Fighter* other = find_by_id(context.shared.state.fighters, id);
    return other != nullptr && other->is.faction == context.self.is.faction;
  });
}

Input attack_input(const FighterContext& context, Input input) {
  const Fighter& self = context.self;
  const Sim& sim = context.sim();
  if (!self.enemy) {
    return input;
  }
  const float away = distance(context.here(), self.enemy->place.at);
  const Item held = select_weapon(input, context.body, best_gun(context, away));
  if (!self.sees_enemy) {
    return facing(context, self.enemy->place.at, input);
  }
  const Point3 mark = centre_position(sim, *sim.character(self.enemy->who));
  const float reach = self.is.breed ? sim.weapon_of(context.body).reach : sim.spec(held).reach;
  const bool is_ready = away <= reach && is_ready_to_fire(sim, context.body);
  const CombatTuning& tuning = context.tuning().combat;
  const float motion = length(context.body.foot->velocity) +
                       std::abs(cross(normalized(mark.at - context.here()), self.enemy->velocity));
  const float error =
      from_degrees(tuning.aim_error +
                   (context.is_under_fire() ? tuning.moving_error * motion : 0.0F)) *
      (1.0F + self.conditions.intoxication);
  aim_at(
      input, sim, context.body, mark,
      is_ready && held != Item::fists ? context.shared.state.random.between(-error, error) : 0.0F);
  input.fire = is_ready && !is_ally_in_line(context, input, reach);
  return input;
}

Input heal_input(const FighterContext& context) {
  Input input;
  input.fire = select_weapon(input, context.body, Item::medkit) == Item::medkit;
  return input;
}

}  // namespace lockstep::alife
