// What an elite knows, wants and can do.

#include "core/ai/alife/arms.h"
#include "core/ai/alife/cover.h"
#include "core/ai/alife/goap.h"
#include "core/ai/alife/moves.h"
#include "core/ai/alife/perception.h"

namespace lockstep {
namespace {

template <Fact Trigger>
bool when(const Mind& /*mind*/, Facts facts) {
  return facts.has(Trigger);
}

bool has_a_medkit(const Mind& mind) { return mind.has_item(Item::medkit); }

bool is_cover_to_be_had(const Mind& mind) {
  return mind.self.stint.shelter || (!mind.is_ordered(SquadOrder::attack) &&
                                     mind.now() >= mind.self.cover_after && find_cover(mind));
}

bool cannot_fight(const Mind& mind) { return mind.is_panicked() || !has_ammunition(mind); }

bool can_fight(const Mind& mind) { return !cannot_fight(mind); }

}  // namespace

Facts facts_of(const Mind& mind) {
  using enum Fact;
  const Fighter& self = mind.self;
  const AlifeTuning& tuning = mind.tuning();
  const std::optional<Shelter>& shelter = self.stint.shelter;
  Facts facts;
  facts.set(alive, !mind.body.is_dead());
  facts.set(critically_wounded, mind.health_share() <= tuning.goap.critical);
  facts.set(has_weapon, std::ranges::any_of(mind.body.pockets, [](const ItemStack& each) {
              return is_firearm(each.item);
            }));
  facts.set(has_ammo, has_ammunition(mind));
  facts.set(in_cover, shelter && !shelter->phase.is(PeekPhase::approach));
  facts.set(see_enemy, self.sees_enemy);
  facts.set(enemy_present, self.enemy.has_value());
  facts.set(enemy_in_range,
            self.enemy && within(mind.here(), self.enemy->place.at, tuning.combat.range));
  facts.set(danger_grenade, grenade_near(mind) != nullptr);
  facts.set(danger, facts.has(danger_grenade) || mind.is_under_fire());
  facts.set(enemy_wounded, is_enemy_wounded(mind));
  facts.set(anomaly_near,
            hazard_at(mind.sim().world().level, mind.here(), tuning.goap.anomaly) != nullptr);
  facts.set(enemy_see_me, self.sees_enemy);
  facts.set(ready_to_kill,
            FactPattern{{has_weapon, has_ammo, see_enemy, enemy_in_range}}.is_met_by(facts));
  facts.set(position_held, facts.has(in_cover) && !self.sees_enemy);
  facts.set(at_target, !self.enemy && !facts.has(danger));
  return facts;
}

std::vector<GoapGoal> standard_goals() {
  using enum Fact;
  const auto is_routed = [](const Mind& mind, Facts facts) {
    return mind.is_panicked() && facts.has(danger);
  };
  return {{"critically_wounded", when<critically_wounded>, {.no = {critically_wounded}}},
          {"panic_flee", is_routed, {.no = {danger, enemy_present}}},
          {"enemy_present", when<enemy_present>, {.no = {enemy_present}}},
          {"danger", when<danger>, {.no = {danger}}},
          {"anomaly_avoid", when<anomaly_near>, {.no = {anomaly_near}}},
          {"default", when<alive>, {.yes = {at_target}}}};
}

std::vector<GoapAction> standard_actions() {
  using enum Fact;
  constexpr Facts grenade{danger_grenade};
  // clang-format off
  return {
    // name             state            needs: true, false                                    effects: true, false                      cost
    {"evade_grenade",   "evade_grenade", {grenade, {}},                                        {{}, {danger_grenade, danger}},            1},
    {"disengage",       "retreat",       {{enemy_see_me}, grenade},                            {{}, {see_enemy, enemy_see_me}},           1},
    {"heal",            "wounded",       {{}, {enemy_see_me, danger_grenade}},                 {{}, {critically_wounded}},                1, has_a_medkit},
    {"flee",            "flee",          {{}, grenade},                                        {{}, {danger, enemy_present}},             1, cannot_fight},
    {"take_cover",      "take_cover",    {{enemy_present}, {in_cover, danger_grenade}},        {{in_cover}, {}},                          1, is_cover_to_be_had},
    {"look_out",        "take_cover",    {{in_cover}, grenade},                                {{looked_out, see_enemy}, {}},             1},
    {"fire_from_cover", "take_cover",    {{in_cover, looked_out, has_ammo}, grenade},          {{}, {enemy_present}},                     1, can_fight},
    {"find_enemy",      "combat",        {{enemy_present}, {see_enemy, danger_grenade}},       {{see_enemy, enemy_see_me}, {}},           1},
    {"close_in",        "combat",        {{see_enemy, has_weapon, has_ammo}, grenade},         {{enemy_in_range, ready_to_kill}, {}},     1},
    {"finish_off",      "combat",        {{ready_to_kill, enemy_wounded}, grenade},            {{}, {enemy_present}},                     1, can_fight},
    {"attack",          "combat",        {{ready_to_kill}, grenade},                           {{}, {enemy_present}},                     4, can_fight},
    {"evade_danger",    "retreat",       {{}, {enemy_present, danger_grenade}},                {{}, {danger}},                            1},
    {"evade_hazard",    "retreat",       {{}, {enemy_present}},                                {{}, {anomaly_near}},                      1},
  };
  // clang-format on
}

}  // namespace lockstep
