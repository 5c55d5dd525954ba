// Who decides a fighter's state: a command, then its plan or the rules, then the state itself.

#include "core/ai/alife/think.h"

#include "core/ai/alife/cover.h"
#include "core/ai/alife/goap.h"
#include "core/ai/alife/mood.h"
#include "core/ai/alife/moves.h"
#include "core/ai/alife/perception.h"

namespace lockstep {
namespace {

constexpr int most_changes_a_tick = 3;

const FighterState* state_named(const Mind& mind, const Name& name) {
  return find_named(mind.field.playbook.states_of(mind.self.is.breed), name);
}

Name first_to_speak(std::span<const CombatRule> rules, const Mind& mind) {
  for (const CombatRule rule : rules) {
    if (const Name state = rule(mind); state != Name{}) {
      return state;
    }
  }
  return {};
}

/// The state that it should be in, or no name at all for the one that it is in.
Name choose_state(const Mind& mind) {
  Fighter& self = mind.self;
  const Playbook& playbook = mind.field.playbook;
  const Stance stance = state_named(mind, self.state)->stance;
  const bool acts_on_plan = self.agenda && !self.agenda->steps.empty();
  if (stance == Stance::committed && !acts_on_plan) {
    return {};
  }
  if (self.agenda) {
    if (const Name state = first_to_speak(playbook.interrupts, mind); state != Name{}) {
      self.agenda = Agenda{self.agenda->goal};  // it plans anew when it is back
      return state;
    }
    if (const Name state = follow_plan(mind); state != Name{}) {
      return state;
    }
  }
  if (const Name state = first_to_speak(playbook.rules, mind); state != Name{}) {
    return state;
  }
  const bool roused = mind.is_engaged() || self.suspicion.level >= mind.tuning().senses.suspicious;
  return stance == Stance::calm && roused ? "alert" : Name{};
}

/// Its state has ended by itself. On the way back to calm or combat, the rules have their say.
void leave_state(const Mind& mind, const Name& next) {
  Name ruled;
  if (mind.self.agenda) {
    abandon_action(mind);
  } else if (next == Name{"idle"} || next == Name{"combat"}) {
    ruled = first_to_speak(mind.field.playbook.rules, mind);
  }
  mind.self.stint.since = mind.now();  // should they keep it where it is
  enter_state(mind, ruled != Name{} ? ruled : next);
}

/// Whatever else it does, it first gets out of a no-go zone.
Input leaving_zones(const Mind& mind, Input input) {
  const NoGoZone* zone = zone_at(mind.sim().world().level, mind.here());
  if (zone != nullptr && !mind.body.foot->feat) {
    const Input out = run_from(mind, zone->at, 1.0F);
    input.throttle = out.throttle;
    input.steer = out.steer;
    input.run = out.run;
  }
  return input;
}

}  // namespace

Input think(const Mind& mind) {
  Fighter& self = mind.self;
  wear_on(mind);
  perceive(mind);
  if (self.forced && self.agenda) {
    self.agenda = Agenda{self.agenda->goal};
  }
  enter_state(mind, self.forced ? *std::exchange(self.forced, std::nullopt) : choose_state(mind));
  StateStep step = state_named(mind, self.state)->run(mind);
  for (int changes = 0; step.next != Name{} && changes < most_changes_a_tick; ++changes) {
    leave_state(mind, step.next);
    step = state_named(mind, self.state)->run(mind);
  }
  return leaving_zones(mind, step.input);
}

void enter_state(const Mind& mind, const Name& state) {
  Fighter& self = mind.self;
  if (state == Name{} || state == self.state || state_named(mind, state) == nullptr) {
    return;
  }
  if (!mind.body.is_dead()) {  // nobody takes the place of the fallen until the lock expires
    unlock_cover(mind);
  }
  self.state = state;
  self.stint = {.since = mind.now()};
  mind.report("state", state);
}

}  // namespace lockstep
