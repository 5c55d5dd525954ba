#include "core/ai/alife/playbook.h"

#include "core/ai/alife/cover.h"
#include "core/ai/alife/goap.h"
#include "core/ai/alife/rules.h"
#include "core/ai/alife/states.h"

namespace lockstep {
namespace {

StateSet joined(StateSet states, const StateSet& more) {
  states.insert(states.end(), more.begin(), more.end());
  return states;
}

}  // namespace

Playbook standard_playbook() {
  using enum Stance;
  const StateSet core{{"dead", committed, act::dead},
                      {"idle", calm, act::idle},
                      {"patrol", calm, act::patrol},
                      {"camp", calm, act::camp},
                      {"sleep", calm, act::rest},
                      {"alert", roused, act::alert},
                      {"search", roused, act::search},
                      {"investigate", roused, act::investigate},
                      {"take_cover", roused, act::take_cover},
                      {"retreat", roused, act::retreat},
                      {"flee", committed, act::flee},
                      {"grenade", committed, act::grenade},
                      {"evade_grenade", committed, act::evade_grenade},
                      {"wounded", committed, act::wounded}};
  const StateSet monster =
      joined(core, {{"combat", roused, act::maul}, {"eat_corpse", calm, act::eat_corpse}});
  return {.human = joined(core, {{"combat", roused, act::combat},
                                 {"help_wounded", calm, act::help_wounded},
                                 {"kill_wounded", roused, act::kill_wounded}}),
          .monster = monster,
          .ability = joined(monster, {{"charge", committed, act::use_ability},
                                      {"stalk", roused, act::stalk},
                                      {"leap", committed, act::use_ability},
                                      {"psi_attack", committed, act::use_ability}}),
          .rules = {rule::wounded, rule::no_ammunition, rule::grenade_danger, rule::morale,
                    rule::squad_retreat, rule::grenade, rule::search},
          .interrupts = {rule::wounded, rule::panic, rule::squad_retreat, rule::grenade},
          .evaluators = standard_evaluators(),
          .goals = standard_goals(),
          .actions = standard_actions()};
}

}  // namespace lockstep
