// Between calm and combat.

#include "core/ai/alife/moves.h"
#include "core/ai/alife/perception.h"
#include "core/ai/alife/states.h"
#include "core/base/trig.h"

namespace lockstep::act {
namespace {

/// Goes to what it last perceived, and turns on the spot there, until the time is up.
StateStep look_into(const Mind& mind, float pace, float seconds) {
  Fighter& self = mind.self;
  if (mind.is_engaged() || mind.has_lasted(seconds)) {
    self.suspicion.level = 0.0F;
    return carry_on(mind);
  }
  if (const Point3 place = threat_of(mind); !self.stint.arrived && !has_reached(mind, place.at)) {
    return {go_to(mind, place, pace)};
  }
  self.stint.arrived = self.stint.arrived.value_or(mind.now());
  const float turn = from_degrees(mind.tuning().senses.look_round) * tick_seconds;
  return {facing(mind, mind.here() + direction_of(mind.body.foot->heading + turn))};
}

}  // namespace

StateStep alert(const Mind& mind) {
  const StateTimers& timers = mind.tuning().timers;
  const Input stare = facing(mind, threat_of(mind).at);
  if (mind.is_engaged()) {
    return {stare, mind.has_lasted(timers.reaction) ? "combat" : Name{}};
  }
  if (mind.self.is.has(Habit::investigate) && mind.has_lasted(timers.reaction)) {
    return {.next = "investigate"};
  }
  if (!mind.has_lasted(timers.alert)) {
    return {stare};
  }
  mind.self.suspicion.level = 0.0F;
  return carry_on(mind);
}

StateStep search(const Mind& mind) { return look_into(mind, 1.0F, mind.tuning().timers.search); }

StateStep investigate(const Mind& mind) {
  return look_into(mind, mind.tuning().pace.stroll, mind.tuning().timers.investigate);
}

}  // namespace lockstep::act
