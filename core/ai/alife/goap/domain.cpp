// The planning domain of an elite: its facts, goals and actions.

#include "core/ai/alife/brain/cover.h"
#include "core/ai/alife/brain/movement.h"
#include "core/ai/alife/brain/perception.h"
#include "core/ai/alife/brain/weapons.h"
#include "core/ai/alife/goap/goap.h"

namespace lockstep::alife {
namespace {

template <Fact Trigger>
bool when(const FighterContext& /*mind*/, Facts facts) {
  return facts.has(Trigger);
}

bool has_a_medkit(const FighterContext& context) { return context.has_item(Item::medkit); }

bool is_cover_available(const FighterContext& context) {
  return context.self.stint.shelter ||
         (!context.is_ordered(SquadOrder::attack) && context.now() >= context.self.cover_after &&
          find_cover(context));
}

bool cannot_fight(const FighterContext& context) {
  return context.is_panicked() || !has_ammunition(context);
}

bool can_fight(const FighterContext& context) { return !cannot_fight(context); }

}  // namespace

Facts facts_of(const FighterContext& context) {
  using enum Fact;
  const Fighter& self = context.self;
  const AlifeTuning& tuning = context.tuning();
  const std::optional<CoverUse>& shelter = self.stint.shelter;
  Facts facts;
  facts.set(alive, !context.body.is_dead());
  facts.set(critically_wounded, context.health_share() <= tuning.goap.critical);
  facts.set(has_weapon, std::ranges::any_of(context.body.pockets, [](const ItemStack& each) {
              return is_firearm(each.item);
            }));
  facts.set(has_ammo, has_ammunition(context));
  facts.set(in_cover, shelter && !shelter->phase.is(PeekPhase::approach));
  facts.set(see_enemy, self.sees_enemy);
  facts.set(enemy_present, self.enemy.has_value());
  facts.set(enemy_in_range,
            self.enemy && within(context.here(), self.enemy->place.at, tuning.combat.range));
  facts.set(danger_grenade, grenade_near(context) != nullptr);
  facts.set(danger, facts.has(danger_grenade) || context.is_under_fire());
  facts.set(enemy_wounded, is_enemy_wounded(context));
  facts.set(anomaly_near,
            hazard_at(context.sim().world().level, context.here(), tuning.goap.anomaly) != nullptr);
  facts.set(enemy_see_me, self.sees_enemy);
  facts.set(ready_to_kill,
            FactPattern{{has_weapon, has_ammo, see_enemy, enemy_in_range}}.is_met_by(facts));
  facts.set(position_held, facts.has(in_cover) && !self.sees_enemy);
  facts.set(at_target, !self.enemy && !facts.has(danger));
  return facts;
}

std::vector<GoapGoal> standard_goals() {
  using enum Fact;
  const auto is_routed = [](const FighterContext& context, Facts facts) {
    return context.is_panicked() && facts.has(danger);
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
    {"take_cover",      "take_cover",    {{enemy_present}, {in_cover, danger_grenade}},        {{in_cover}, {}},                          1, is_cover_available},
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

}  // namespace lockstep::alife
