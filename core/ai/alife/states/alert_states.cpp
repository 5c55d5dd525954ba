// The states between calm and combat: alert, search and investigate.

#include "core/ai/alife/brain/movement.h"
#include "core/ai/alife/brain/perception.h"
#include "core/ai/alife/states/states.h"
#include "core/base/trig.h"

namespace lockstep::alife::states {
namespace {

/// Goes to what the fighter last perceived, and turns on the spot there until the time is up.
StateStep search_area(const FighterContext& context, float pace, float seconds) {
  Fighter& self = context.self;
  if (context.is_engaged() || context.has_lasted(seconds)) {
    self.suspicion.level = 0.0F;
    return resume(context);
  }
  if (const Point3 place = threat_of(context);
      !self.stint.arrived && !has_reached(context, place.at)) {
    return {go_to(context, place, pace)};
  }
  self.stint.arrived = self.stint.arrived.value_or(context.now());
  const float turn = from_degrees(context.tuning().senses.look_round) * tick_seconds;
  return {facing(context, context.here() + direction_of(context.body.foot->heading + turn))};
}

}  // namespace

StateStep alert(const FighterContext& context) {
  const StateTimers& timers = context.tuning().timers;
  Input stare = facing(context, threat_of(context).at);
  if (context.is_engaged()) {
    if (context.body.traits.ability == Ability::stalk &&
        context.now() >= context.self.ability_after) {
      stare.action = Action::ability;  // it vanishes at first sight
    }
    return {stare, context.has_lasted(timers.reaction) ? "combat" : Name{}};
  }
  if (context.self.is.has(Habit::investigate) && context.has_lasted(timers.reaction)) {
    return {.next = "investigate"};
  }
  if (!context.has_lasted(timers.alert)) {
    return {stare};
  }
  context.self.suspicion.level = 0.0F;
  return resume(context);
}

StateStep search(const FighterContext& context) {
  return search_area(context, 1.0F, context.tuning().timers.search);
}

StateStep investigate(const FighterContext& context) {
  return search_area(context, context.tuning().pace.stroll, context.tuning().timers.investigate);
}

}  // namespace lockstep::alife::states
