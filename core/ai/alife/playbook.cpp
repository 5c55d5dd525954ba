#include "core/ai/alife/playbook.h"

#include "core/ai/alife/brain/cover.h"
#include "core/ai/alife/brain/rules.h"
#include "core/ai/alife/goap/goap.h"
#include "core/ai/alife/states/states.h"

namespace lockstep::alife {
namespace {

StateSet joined(StateSet states, const StateSet& more) {
  states.insert(states.end(), more.begin(), more.end());
  return states;
}

}  // namespace

Playbook standard_playbook() {
  using enum StateKind;
  const StateSet core{{"dead", committed, states::dead},
                      {"idle", calm, states::idle},
                      {"patrol", calm, states::patrol},
                      {"camp", calm, states::camp},
                      {"sleep", calm, states::rest},
                      {"alert", alerted, states::alert},
                      {"search", alerted, states::search},
                      {"investigate", alerted, states::investigate},
                      {"take_cover", alerted, states::take_cover},
                      {"retreat", alerted, states::retreat},
                      {"flee", committed, states::flee},
                      {"grenade", committed, states::grenade},
                      {"evade_grenade", committed, states::evade_grenade},
                      {"wounded", committed, states::wounded}};
  const StateSet monster = joined(core, {{"combat", alerted, states::monster_combat},
                                         {"eat_corpse", calm, states::eat_corpse}});
  return {.human = joined(core, {{"combat", alerted, states::combat},
                                 {"help_wounded", calm, states::help_wounded},
                                 {"kill_wounded", alerted, states::kill_wounded}}),
          .monster = monster,
          .ability = joined(monster, {{"charge", committed, states::use_ability},
                                      {"stalk", alerted, states::stalk},
                                      {"leap", committed, states::use_ability},
                                      {"psi_attack", committed, states::use_ability}}),
          .rules = {rules::wounded, rules::no_ammunition, rules::grenade_danger, rules::morale,
                    rules::squad_retreat, rules::grenade, rules::search},
          .interrupts = {rules::wounded, rules::panic, rules::squad_retreat, rules::grenade},
          .evaluators = standard_evaluators(),
          .goals = standard_goals(),
          .actions = standard_actions()};
}

}  // namespace lockstep::alife
