// A fighter's state is chosen by a command first, then by its plan or the rules, and last by the
// state itself.

#include "core/ai/alife/brain/think.h"

#include "core/ai/alife/brain/cover.h"
#include "core/ai/alife/brain/morale.h"
#include "core/ai/alife/brain/movement.h"
#include "core/ai/alife/brain/perception.h"
#include "core/ai/alife/goap/goap.h"
#include "core/ai/toolkit/combat/contact.h"

namespace lockstep::alife {
namespace {

constexpr int max_transitions_per_tick = 3;

const FighterState* state_named(const FighterContext& context, const Name& name) {
  return find_named(context.shared.playbook.states_of(context.self.is.breed), name);
}

Name first_matching_rule(std::span<const CombatRule> rules, const FighterContext& context) {
  for (const CombatRule rule : rules) {
    if (const Name state = rule(context); state != Name{}) {
      return state;
    }
  }
  return {};
}

/// Returns the state that the fighter should enter, or an empty name to stay.
Name choose_state(const FighterContext& context) {
  Fighter& self = context.self;
  const Playbook& playbook = context.shared.playbook;
  const StateKind stance = state_named(context, self.state)->stance;
  const bool acts_on_plan = self.agenda && !self.agenda->steps.empty();
  if (stance == StateKind::committed && !acts_on_plan) {
    return {};
  }
  if (self.agenda) {
    if (const Name state = first_matching_rule(playbook.interrupts, context); state != Name{}) {
      self.agenda = GoapPlan{self.agenda->goal};  // it replans after the interruption
      return state;
    }
    if (const Name state = follow_plan(context); state != Name{}) {
      return state;
    }
  }
  if (const Name state = first_matching_rule(playbook.rules, context); state != Name{}) {
    return state;
  }
  const bool alerted =
      context.is_engaged() || self.suspicion.level >= context.tuning().senses.suspicious;
  return stance == StateKind::calm && alerted ? "alert" : Name{};
}

/// Handles a state that has ended by itself. The rules may override a return to `idle` or `combat`.
void leave_state(const FighterContext& context, const Name& next) {
  Name ruled;
  if (context.self.agenda) {
    abandon_action(context);
  } else if (next == Name{"idle"} || next == Name{"combat"}) {
    ruled = first_matching_rule(context.shared.playbook.rules, context);
  }
  context.self.stint.since = context.now();  // in case the rules keep it in this state
  enter_state(context, ruled != Name{} ? ruled : next);
}

/// Overrides the movement in `input` while the fighter is inside a no-go zone.
Input escape_zones(const FighterContext& context, Input input) {
  const NoGoZone* zone = zone_at(context.sim().world().level, context.here());
  if (zone != nullptr && !context.body.foot->feat) {
    const Input out = run_from(context, zone->at, 1.0F);
    input.throttle = out.throttle;
    input.steer = out.steer;
    input.run = out.run;
  }
  return input;
}

}  // namespace

Input think(const FighterContext& context) {
  Fighter& self = context.self;
  update_conditions(context);
  perceive(context);
  if (context.now() < self.staggered_until) {
    return facing(context, threat_of(context).at);
  }
  if (self.forced && self.agenda) {
    self.agenda = GoapPlan{self.agenda->goal};
  }
  enter_state(context,
              self.forced ? *std::exchange(self.forced, std::nullopt) : choose_state(context));
  StateStep step = state_named(context, self.state)->run(context);
  for (int changes = 0; step.next != Name{} && changes < max_transitions_per_tick; ++changes) {
    leave_state(context, step.next);
    step = state_named(context, self.state)->run(context);
  }
  const Input input = escape_zones(context, step.input);
  return self.state == Name{"patrol"} ? input : without_shoving(input, context.sim(), context.body);
}

void enter_state(const FighterContext& context, const Name& state) {
  Fighter& self = context.self;
  if (state == Name{} || state == self.state || state_named(context, state) == nullptr) {
    return;
  }
  if (!context.body.is_dead()) {  // a dead fighter's cover stays locked until the lock expires
    unlock_cover(context);
  }
  self.state = state;
  self.stint = {.since = context.now()};
  context.report("state", state);
}

}  // namespace lockstep::alife
